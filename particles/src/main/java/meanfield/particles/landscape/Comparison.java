package meanfield.particles.landscape;

/** A network's loss, its limit's, and E (f_network(x) − f_limit(x))². */
public record Comparison(double loss, double meanFieldLoss, double functionError) {}
