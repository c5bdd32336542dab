package meanfield.particles;

import java.util.Random;
import java.util.SplittableRandom;

/** What is drawn at random. With one seed, each gets numbers that are independent of the others'. */
enum Draws {
    NEURONS(0),
    SAMPLES(1),
    BATCHES(2);

    private final int stream;

    Draws(int stream) {
        this.stream = stream;
    }

    /** Mixing the seed keeps neighbouring seeds from giving alike first numbers. */
    Random generator(long seed) {
        SplittableRandom mixer = new SplittableRandom(seed);
        for (int skipped = 0; skipped < stream; skipped++) {
            mixer.nextLong();
        }
        return new Random(mixer.nextLong());
    }
}
