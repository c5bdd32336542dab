package meanfield.particles.exact;

import java.util.function.ToDoubleFunction;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Trajectory;

/** All that the field and the loss need of ρ, over an interval of time. */
interface History {
    /** Returns w ↦ −∫K(w, v) dρ(v). */
    ReducedPotential repulsion(double time);

    /** Returns ∫F dρ. */
    double correlation(double time);

    /** Returns ∬K dρ dρ. */
    double square(double time);

    double bytes();

    /**
     * One solve on one rule.
     *
     * @param summaries the interaction's summary, followed by ∫F dρ
     */
    record Recorded(Interaction interaction, Trajectory summaries) implements History {
        @Override
        public ReducedPotential repulsion(double time) {
            return interaction.field(summaries.stateAt(time));
        }

        @Override
        public double correlation(double time) {
            double[] summary = summaries.stateAt(time);
            return summary[summary.length - 1];
        }

        @Override
        public double square(double time) {
            return interaction.square(summaries.stateAt(time));
        }

        @Override
        public double bytes() {
            return summaries.bytes();
        }
    }

    /** One history up to a time and another from a later time on. Between them one fades smoothly into the other. */
    record Spliced(History early, History late, double from, double to) implements History {
        @Override
        public ReducedPotential repulsion(double time) {
            double share = lateShare(time);
            if (share == 0 || share == 1) {
                return (share == 0 ? early : late).repulsion(time);
            }
            ReducedPotential[] parts = {early.repulsion(time), late.repulsion(time)};
            return (order, targets, sums) -> {
                for (int part = 0; part < parts.length; part++) {
                    Columns own = new Columns(sums.count(), sums.dimension());
                    parts[part].add(order, targets, own);
                    for (int k = 0; k < sums.dimension(); k++) {
                        Vectors.addScaled(part == 0 ? 1 - share : share, own.column(k), sums.column(k));
                    }
                }
            };
        }

        @Override
        public double correlation(double time) {
            return mean(time, history -> history.correlation(time));
        }

        @Override
        public double square(double time) {
            return mean(time, history -> history.square(time));
        }

        @Override
        public double bytes() {
            return early.bytes() + late.bytes();
        }

        private double mean(double time, ToDoubleFunction<History> value) {
            double share = lateShare(time);
            return (share < 1 ? (1 - share) * value.applyAsDouble(early) : 0)
                    + (share > 0 ? share * value.applyAsDouble(late) : 0);
        }

        /** Rises from 0 to 1 with all its derivatives continuous, so that integrators meet no jump. */
        private double lateShare(double time) {
            double x = (time - from) / (to - from);
            return x <= 0 ? 0 : x >= 1 ? 1 : 1 / (1 + StrictMath.exp(1 / x - 1 / (1 - x)));
        }
    }
}
