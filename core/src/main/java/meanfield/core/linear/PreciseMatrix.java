package meanfield.core.linear;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.checkpoint.Archive;

/**
 * A small square matrix of integers of a chosen length times a common power of two. It serves the products in which so
 * much cancels that a double's 53 bits leave nothing.
 */
public final class PreciseMatrix implements Factor<PreciseMatrix> {
    private final int size;
    private final int bits;
    private final BigInteger[] entries;
    private final double exponent;

    /** Rounds the entries so that the longest has this many bits. */
    private PreciseMatrix(int size, int bits, BigInteger[] entries, double exponent) {
        this(
                size,
                bits,
                entries,
                exponent,
                Stream.of(entries).mapToInt(BigInteger::bitLength).max().orElseThrow() - bits);
    }

    private PreciseMatrix(int size, int bits, BigInteger[] entries, double exponent, int excess) {
        this.size = size;
        this.bits = bits;
        this.entries = Stream.of(entries).map(entry -> shifted(entry, -excess)).toArray(BigInteger[]::new);
        this.exponent = exponent + excess;
    }

    public static PreciseMatrix identity(int size, int bits) {
        return new PreciseMatrix(size, bits, fixedPoint(Matrix.identity(size), 0), 0);
    }

    /** Returns e^((to − from)(A − B)), with both differences taken before any rounding. */
    public static PreciseMatrix exp(Matrix a, Matrix b, double from, double to, int bits) {
        int size = a.rows();
        double norm = (a.rowSumNorm() + b.rowSumNorm()) * (to - from);
        int gain = (int) Math.sqrt(bits); // Each term of the series adds this many bits.
        int squarings = Math.max(0, Math.getExponent(norm) + 1 + gain);
        int point = bits + squarings + 64;
        BigInteger length = fixedPoint(to, point).subtract(fixedPoint(from, point));
        BigInteger[] first = fixedPoint(a, point);
        BigInteger[] second = fixedPoint(b, point);
        BigInteger[] small = new BigInteger[size * size];
        Arrays.setAll(small, k -> shifted(first[k].subtract(second[k]).multiply(length), -point - squarings));
        BigInteger[] identity = fixedPoint(Matrix.identity(size), point);
        BigInteger[] sum = identity.clone();
        for (int term = point / gain + 1; term >= 1; term--) {
            BigInteger[] product = product(size, small, sum);
            BigInteger divisor = BigInteger.valueOf(term);
            Arrays.setAll(sum, k -> identity[k].add(shifted(product[k], -point).divide(divisor)));
        }
        PreciseMatrix power = new PreciseMatrix(size, point, sum, -point);
        for (int k = 0; k < squarings; k++) {
            power = power.squared();
        }
        return new PreciseMatrix(size, bits, power.entries, power.exponent);
    }

    @Override
    public PreciseMatrix times(PreciseMatrix other) {
        return new PreciseMatrix(size, bits, product(size, entries, other.entries), exponent + other.exponent);
    }

    @Override
    public PreciseMatrix squared() {
        return times(this);
    }

    @Override
    public WideMatrix toWide() {
        int dropped = bits - 900;
        Matrix leading = Matrix.from(
                size, size, (i, j) -> shifted(entries[i * size + j], -dropped).doubleValue());
        return WideMatrix.of(leading, exponent + dropped);
    }

    @Override
    public PreciseMatrix transfer(Archive archive) {
        BigInteger[] moved = new BigInteger[entries.length];
        Arrays.setAll(moved, k -> new BigInteger(archive.bytes(entries[k].toByteArray())));
        return new PreciseMatrix(size, bits, moved, archive.number(exponent), 0);
    }

    private static BigInteger[] product(int size, BigInteger[] left, BigInteger[] right) {
        BigInteger[] product = new BigInteger[size * size];
        Arrays.setAll(
                product,
                at -> IntStream.range(0, size)
                        .mapToObj(k -> left[at / size * size + k].multiply(right[k * size + at % size]))
                        .reduce(BigInteger.ZERO, BigInteger::add));
        return product;
    }

    private static BigInteger[] fixedPoint(Matrix matrix, int point) {
        return Arrays.stream(matrix.data()).mapToObj(x -> fixedPoint(x, point)).toArray(BigInteger[]::new);
    }

    private static BigInteger fixedPoint(double x, int point) {
        int lastBit = Math.getExponent(x) - 52;
        return shifted(BigInteger.valueOf((long) Math.scalb(x, -lastBit)), lastBit + point);
    }

    /** Multiplies by 2^places, rounding towards zero. */
    private static BigInteger shifted(BigInteger x, int places) {
        return x.signum() < 0 ? x.negate().shiftLeft(places).negate() : x.shiftLeft(places);
    }
}
