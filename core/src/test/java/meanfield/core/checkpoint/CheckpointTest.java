package meanfield.core.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import meanfield.core.Checks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private static final Map<String, String> LABEL = Map.of("job", "Σ");
    private static final Schedule ALWAYS = (since, cost) -> true;
    private static final int PIECES = 1 + 4 * 5;

    @TempDir
    Path root;

    private final List<String> notes = new ArrayList<>();
    private String program = "sample";
    private int done;
    private int killAt = -1;

    /** Returns ½ + Σ_{i<4} (Σ_{j<5} (5i + j))² = 12,150.5, in {@link #PIECES} pieces of work. */
    private double job(Checkpoint checkpoint) {
        double[] total = {checkpoint.rememberNumber("start", inside -> piece(0.5))};
        checkpoint.repeat("outer", 4, State.of(total), (i, round) -> {
            double[] sum = {0};
            round.repeat("inner", 5, State.of(sum), (j, unused) -> sum[0] += piece(5 * i + j));
            total[0] += sum[0] * sum[0];
        });
        return total[0];
    }

    private double piece(double value) {
        Checks.require(done != killAt, "killed");
        done++;
        return value;
    }

    private void assertFinishesWith(int pieces) {
        done = 0;
        killAt = -1;
        assertThat(job(open(Schedule.NEVER))).isEqualTo(0.5 + 10 * 10 + 35 * 35 + 60 * 60 + 85 * 85);
        assertThat(done).isEqualTo(pieces);
    }

    static IntStream moments() {
        return IntStream.range(0, PIECES);
    }

    @ParameterizedTest
    @MethodSource("moments")
    void noFinishedWorkIsRedone(int moment) {
        kill(moment, ALWAYS);
        assertFinishesWith(PIECES - moment);
    }

    @Test
    void outerLoopsAndFinishedWorkFollowAnInnerSave() {
        kill(13, (since, cost) -> done == 8);
        assertFinishesWith(10);
    }

    @Test
    void nothingIsWrittenUntilASaveIsDue() {
        assertFinishesWith(PIECES);
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void oldStatesAreRemoved() throws IOException {
        job(open(ALWAYS));
        assertThat(files()).hasSize(3);
        folder(ALWAYS).remove();
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void theFolderMayBeALinkAndHoldOtherFiles() throws IOException {
        Path scratch = Files.createDirectory(root.resolve("scratch"));
        Path own = Files.writeString(scratch.resolve("notes.txt"), "mine");
        Files.createSymbolicLink(place(), scratch);
        kill(13, ALWAYS);
        assertFinishesWith(PIECES - 13);
        folder(ALWAYS).remove();
        assertThat(files()).containsExactly(place().resolve(own.getFileName()));
    }

    @Test
    void savingTakesAtMostATwentiethOfTheTime() {
        Schedule schedule = Schedule.every(Duration.ofNanos(100));
        assertThat(schedule.isDue(99, 0)).isFalse();
        assertThat(schedule.isDue(100, 5)).isTrue();
        assertThat(schedule.isDue(199, 10)).isFalse();
    }

    @Test
    void theSampleOfFormatOneIsResumed() throws IOException, URISyntaxException {
        Files.createDirectory(place());
        try (Stream<Path> sample =
                Files.list(Path.of(getClass().getResource("format-1").toURI()))) {
            for (Path file : sample.toList()) {
                Files.copy(file, place().resolve(file.getFileName()));
            }
        }
        assertFinishesWith(PIECES - 13);
    }

    @ParameterizedTest
    @ValueSource(strings = {"changed", "cut", "emptied", "missing"})
    void damageToAnyFileGivesANoteAndAFreshStart(String how) throws IOException {
        for (int which = 0; which < (how.equals("missing") ? 3 : 4); which++) {
            kill(13, ALWAYS);
            Path file = files().get(which);
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length / 2] ^= how.equals("changed") ? (byte) 1 : (byte) 0;
            Files.write(
                    file, Arrays.copyOf(bytes, how.equals("emptied") ? 0 : bytes.length - (how.equals("cut") ? 3 : 0)));
            if (how.equals("missing")) {
                Files.delete(file);
            }
            notes.clear();
            assertFinishesWith(PIECES);
            assertThat(notes)
                    .singleElement()
                    .asString()
                    .contains("is damaged", file.getFileName().toString(), "from the beginning");
        }
    }

    @Test
    void whatAKillLeftHalfWrittenDoesNoHarm() throws IOException {
        kill(8, ALWAYS);
        for (int number = 0; number < 60; number++) {
            Path file = place().resolve((number == 0 ? "next" : number) + ".meanfield");
            if (!Files.exists(file)) {
                Files.write(file, new byte[1000]);
            }
        }
        kill(5, ALWAYS);
        assertThat(files()).hasSize(4);
        assertFinishesWith(PIECES - 13);
    }

    @Test
    void anotherProgramStartsAfresh() {
        kill(13, ALWAYS);
        program = "newer";
        assertFinishesWith(PIECES);
        assertThat(notes).singleElement().asString().contains("another build");
    }

    @Test
    void programsDifferByTheirClasses() {
        assertThat(Fingerprint.of(List.of(Checkpoint.class, Test.class)))
                .isEqualTo(Fingerprint.of(List.of(Archive.class, TempDir.class)))
                .isNotEqualTo(Fingerprint.of(List.of(CheckpointTest.class, Test.class)))
                .isNotEqualTo(Fingerprint.of(List.of(Checkpoint.class, ParameterizedTest.class)));
    }

    @Test
    void anotherFormatStartsAfresh() throws IOException {
        kill(13, ALWAYS);
        ByteBuffer index =
                ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN).putLong(99);
        CRC32C checksum = new CRC32C();
        checksum.update(index.array(), 0, 8);
        Files.write(
                place().resolve("index.meanfield"),
                index.putLong(checksum.getValue()).array());
        assertFinishesWith(PIECES);
        assertThat(notes).singleElement().asString().contains("has format 99");
    }

    @ParameterizedTest
    @ValueSource(strings = {"next", "states"})
    void aFullDiskStopsNothingAndLosesNothing(String failing) {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        kill(8, ALWAYS);
        Schedule ontoAFullDisk = (since, cost) -> {
            if (failing.equals("next")) {
                fill("next");
            } else {
                IntStream.range(1, 60).forEach(number -> fill("" + number));
            }
            return true;
        };
        killAt = -1;
        assertThat(job(open(ontoAFullDisk))).isEqualTo(12_150.5);
        assertThat(notes).hasSize(2).last().asString().contains("could not be saved", "the run goes on");
        assertFinishesWith(PIECES - 8);
    }

    @Test
    void everyKindOfValueComesBackToTheBit() {
        double[] numbers = new Random(1).doubles(20_001).toArray();
        numbers[0] = -0.0;
        numbers[1] = Double.NaN;
        List<Object> seen = new ArrayList<>();
        for (boolean first : new boolean[] {true, false}) {
            float[] singles = first ? new float[] {1.5f, Float.MIN_VALUE, 3} : new float[3];
            State state = archive -> {
                archive.fill(singles);
                seen.add(List.of(
                        archive.text(first ? "Ψ".repeat(40_001) : ""),
                        archive.whole(first ? Long.MIN_VALUE + 1 : 0),
                        Arrays.toString(singles),
                        Arrays.deepToString(archive.rows(first ? new double[][] {numbers, {}} : new double[0][]))));
            };
            open(ALWAYS).once("values", state, inside -> assertThat(first).isTrue());
        }
        assertThat(seen).hasSize(2).containsOnly(seen.get(0));
    }

    private void fill(String name) {
        try {
            Path file = place().resolve(name + ".meanfield");
            if (!Files.exists(file)) {
                Files.createSymbolicLink(file, Path.of("/dev/full"));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void kill(int pieces, Schedule schedule) {
        done = 0;
        killAt = pieces;
        assertThatThrownBy(() -> job(open(schedule))).hasMessage("killed");
    }

    private Checkpoint open(Schedule schedule) {
        return folder(schedule).open();
    }

    private CheckpointFolder folder(Schedule schedule) {
        return new CheckpointFolder(place(), LABEL, () -> program, schedule, notes::add);
    }

    private Path place() {
        return root.resolve("checkpoint");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(place())) {
            return files.sorted().toList();
        }
    }
}
