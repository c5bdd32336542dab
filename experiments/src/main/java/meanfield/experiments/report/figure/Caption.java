package meanfield.experiments.report.figure;

/**
 * The words around a figure. They are not part of its image, since a paper sets its own.
 *
 * @param name the name of its files, in which anything but letters, digits, dots and underscores becomes a hyphen
 * @param title a few words, in {@link Markup}
 * @param text how to read it, in {@link Markup}
 */
public record Caption(String name, String title, String text) {
    public Caption {
        name = name.replaceAll("[^A-Za-z0-9._]+", "-");
    }
}
