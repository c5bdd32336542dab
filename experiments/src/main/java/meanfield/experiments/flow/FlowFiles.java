package meanfield.experiments.flow;

/** The names of the tables that a flow's run may write. */
public final class FlowFiles {
    public static final String LOSS = "loss.csv";
    public static final String SAMPLES = "samples.csv";
    public static final String TARGET_SAMPLES = "target_samples.csv";

    private FlowFiles() {}
}
