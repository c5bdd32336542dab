package meanfield.experiments.report.figure;

/** Colours that stay apart for readers who are colour-blind. The first six are from Okabe and Ito's palette. */
public enum Colour {
    BLUE(0x0072b2, 4),
    RED(0xd55e00, 8),
    GREEN(0x009e73, 5),
    PINK(0xcc79a7, 11),
    ORANGE(0xe69f00, 2),
    SKY(0x56b4e9, 7),
    VIOLET(0x5b3a9e, 3),
    OLIVE(0x8a8a1e, 9),
    BROWN(0x7a3b12, 6),
    BLACK(0x1b1f24, 5),
    GREY(0x7d8590, 4);

    private final int rgb;
    private final double dash;

    Colour(int rgb, double dash) {
        this.rgb = rgb;
        this.dash = dash;
    }

    /** Returns the colours in turn, and starts again after the last. */
    public static Colour nth(int index) {
        return values()[index % values().length];
    }

    /** Returns the length of its dashes, which keeps lines apart where they coincide or are printed in grey. */
    double dash() {
        return dash;
    }

    int rgb() {
        return rgb;
    }
}
