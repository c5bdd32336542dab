package meanfield.experiments.report.figure;

/** Colours that stay apart for readers who are colour-blind. The first six are from Okabe and Ito's palette. */
public enum Colour {
    BLUE(0x0072b2),
    RED(0xd55e00),
    GREEN(0x009e73),
    PINK(0xcc79a7),
    ORANGE(0xe69f00),
    SKY(0x56b4e9),
    VIOLET(0x5b3a9e),
    OLIVE(0x8a8a1e),
    BROWN(0x7a3b12),
    BLACK(0x1b1f24),
    GREY(0x7d8590);

    private final int rgb;

    Colour(int rgb) {
        this.rgb = rgb;
    }

    /** Returns the colours in turn, and starts again after the last. */
    public static Colour nth(int index) {
        return values()[index % values().length];
    }

    int rgb() {
        return rgb;
    }
}
