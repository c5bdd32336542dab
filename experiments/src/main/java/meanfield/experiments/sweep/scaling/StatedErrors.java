package meanfield.experiments.sweep.scaling;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import meanfield.experiments.result.Reading;

/**
 * What the errors that runs state of themselves amount to in a weighted sum Σ w y of their values.
 *
 * <p>Samples that are drawn with different seeds are independent. Runs that draw theirs with one seed, such as all widths
 * beside one stand-in, have errors s of unknown correlation, and Σ |w| s bounds the deviation for every correlation. Numerical
 * errors may be alike in all runs, so they add in that way whatever the seed.
 *
 * @param sampling a bound on the standard deviation from sampling
 */
record StatedErrors(double sampling, double numerical) {
    /** Takes the runs of each mean, and the weight of that mean. */
    static StatedErrors of(List<List<Observation>> groups, String quantity, double[] weights) {
        Map<Optional<Object>, Double> bySeed = new LinkedHashMap<>();
        double numerical = 0;
        for (int group = 0; group < weights.length; group++) {
            double weight = Math.abs(weights[group]) / groups.get(group).size();
            for (Observation run : groups.get(group)) {
                Reading reading = run.reading(quantity).orElseThrow();
                Object seed = run.combination().values().get(seedKey(quantity));
                bySeed.merge(Optional.ofNullable(seed), weight * reading.standardError(), Double::sum);
                if (reading.showsError()
                        || (Scaling.isLogarithm(quantity) && reading.uncertainty() > Reading.UNSEEN_IN_A_LOGARITHM)) {
                    numerical += weight * reading.uncertainty();
                }
            }
        }
        return new StatedErrors(bySeed.values().stream().reduce(0.0, Math::hypot), numerical);
    }

    /** Returns the key of the seed with which the samples behind a quantity's standard error are drawn. */
    static String seedKey(String quantity) {
        return quantity.startsWith("evaluate.") ? "evaluate.seed" : "network.seed";
    }

    /**
     * Returns an estimate with these errors too.
     *
     * @param resampled whether its seeds draw new samples. Their scatter then holds the error of sampling already, and only
     *     what it falls short of that by is added
     */
    Estimate addedTo(Estimate overSeeds, boolean resampled) {
        double seen = resampled ? Math.min(overSeeds.seedError(), sampling) : 0;
        double unseen = Math.sqrt(sampling - seen) * Math.sqrt(sampling + seen);
        return new Estimate(overSeeds.value(), overSeeds.seedError(), overSeeds.degreesOfFreedom(), unseen + numerical);
    }
}
