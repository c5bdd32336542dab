package meanfield.core.checkpoint;

/** A loop's state, with the round that comes next. The keys of the loops inside it begin with its key and a round. */
final class Loop implements State {
    private final String key;
    private final State state;
    private int round;
    private boolean ended;

    /** How many saves the ledger had made when this loop began or was last saved. */
    int savesSeen;

    Loop(String key, State state, int savesSeen) {
        this.key = key;
        this.state = state;
        this.savesSeen = savesSeen;
    }

    String key() {
        return key;
    }

    int round() {
        return round;
    }

    String pathOfRound() {
        return key + "/" + round + "/";
    }

    void advance() {
        round++;
    }

    void end() {
        ended = true;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Tells whether the loop with this key, which is inside this one, belongs to a round that is over. */
    boolean isPast(String inner) {
        int from = key.length() + 1;
        return ended || Integer.parseInt(inner, from, inner.indexOf('/', from), 10) < round;
    }

    @Override
    public void transfer(Archive archive) {
        round = archive.count(round);
        ended = archive.flag(ended);
        state.transfer(archive);
    }
}
