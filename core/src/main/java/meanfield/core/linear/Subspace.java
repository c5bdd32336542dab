package meanfield.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * An orthonormal basis V with its images under each member A of a family, and the Rayleigh–Ritz approximations that
 * they give: the spectrum of VᵀAᵀAV, or of VᵀAV when eigenvalues are sought.
 */
public final class Subspace implements State {
    /** A unit vector with less than this outside the span adds only rounding. */
    private static final double DEPENDENT = 1e-10;

    private final OperatorFamily family;
    private final boolean eigenvalues;
    private List<double[]> basis = new ArrayList<>();
    private final List<List<double[]>> images = new ArrayList<>();

    /** For each member, the lower triangle of the projected matrix, row by row. */
    private final List<List<double[]>> projections = new ArrayList<>();

    private final @Nullable Spectrum[] spectra;

    public Subspace(OperatorFamily family, boolean eigenvalues) {
        this.family = family;
        this.eigenvalues = eigenvalues;
        spectra = new Spectrum[family.members()];
        for (int member = 0; member < family.members(); member++) {
            images.add(new ArrayList<>());
            projections.add(new ArrayList<>());
        }
    }

    public int dimension() {
        return basis.size();
    }

    /** Adds the directions that are new. */
    public void extend(List<double[]> directions) {
        int before = basis.size();
        directions.forEach(direction -> addIfIndependent(basis, direction));
        if (basis.size() > before) {
            double[][][] added =
                    family.apply(basis.subList(before, basis.size()).toArray(double[][]::new));
            for (int member = 0; member < added.length; member++) {
                images.get(member).addAll(Arrays.asList(added[member]));
            }
            project();
        }
    }

    /** Keeps only the span of the vectors with these coordinates. */
    public void shrink(List<double[]> coordinates) {
        List<double[]> kept = new ArrayList<>();
        coordinates.forEach(vector -> addIfIndependent(kept, vector));
        basis = combinations(kept, basis);
        images.replaceAll(old -> combinations(kept, old));
        projections.forEach(List::clear);
        project();
    }

    /** Returns VᵀAV, or VᵀAᵀAV. Only its lower triangle is computed, so A must be symmetric in the first case. */
    public Matrix projection(int member) {
        List<double[]> lower = projections.get(member);
        return Matrix.from(dimension(), dimension(), (i, j) -> lower.get(Math.max(i, j))[Math.min(i, j)]);
    }

    /** Returns V c. */
    public double[] vector(double[] coordinates) {
        return Vectors.combination(coordinates, basis.toArray(double[][]::new));
    }

    /** Returns A V c, without applying A again. */
    public double[] image(int member, double[] coordinates) {
        return Vectors.combination(coordinates, images.get(member).toArray(double[][]::new));
    }

    Spectrum spectrum(int member) {
        Spectrum spectrum = spectra[member];
        if (spectrum == null) {
            spectrum = Spectrum.of(projection(member));
            spectra[member] = spectrum;
        }
        return spectrum;
    }

    double[] vector(int member, int rank) {
        return vector(spectrum(member).vector(rank));
    }

    double[] image(int member, int rank) {
        return image(member, spectrum(member).vector(rank));
    }

    /** Removes from the vector its part in the subspace. */
    void projectOut(double[] vector) {
        projectOut(basis, vector);
    }

    @Override
    public void transfer(Archive archive) {
        archive.list(basis);
        images.forEach(archive::list);
        projections.forEach(archive::list);
    }

    private void project() {
        Parallel.forEach(spectra.length, 4.0 * spectra.length * dimension() * family.size(), member -> {
            List<double[]> right = images.get(member);
            List<double[]> left = eigenvalues ? basis : right;
            List<double[]> lower = projections.get(member);
            for (int i = lower.size(); i < dimension(); i++) {
                lower.add(innerProducts(left.subList(0, i + 1), right.get(i)));
            }
            spectra[member] = null;
        });
    }

    private static void addIfIndependent(List<double[]> orthonormal, double[] direction) {
        double[] rest = direction.clone();
        Vectors.normalise(rest);
        projectOut(orthonormal, rest);
        if (Vectors.normalise(rest) > DEPENDENT) {
            projectOut(orthonormal, rest);
            Vectors.normalise(rest);
            orthonormal.add(rest);
        }
    }

    private static void projectOut(List<double[]> orthonormal, double[] vector) {
        double[] parts = innerProducts(orthonormal, vector);
        for (int i = 0; i < parts.length; i++) {
            Vectors.addScaled(-parts[i], orthonormal.get(i), vector);
        }
    }

    private static double[] innerProducts(List<double[]> vectors, double[] other) {
        double[] products = new double[vectors.size()];
        Parallel.forEach(
                products.length,
                4.0 * products.length * other.length,
                i -> products[i] = Vectors.dot(vectors.get(i), other));
        return products;
    }

    private static List<double[]> combinations(List<double[]> coordinates, List<double[]> vectors) {
        double[][] terms = vectors.toArray(double[][]::new);
        List<double[]> combined = new ArrayList<>();
        coordinates.forEach(weights -> combined.add(Vectors.combination(weights, terms)));
        return combined;
    }
}
