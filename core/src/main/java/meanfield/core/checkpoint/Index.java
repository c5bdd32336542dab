package meanfield.core.checkpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** What a checkpoint is of, and where the state of each loop lies. In every format, the version comes first. */
final class Index implements State {
    static final int FORMAT = 1;

    int format = FORMAT;
    String program = "";
    final NavigableMap<String, String> label = new TreeMap<>();
    final NavigableMap<String, Place> places = new TreeMap<>();

    /** An offset in the numbered file that has this checksum. */
    record Place(int file, long checksum, long offset) {}

    @Override
    public void transfer(Archive archive) {
        format = archive.count(format);
        if (format == FORMAT) {
            program = archive.text(program);
            transfer(archive, label, "", archive::text);
            transfer(
                    archive,
                    places,
                    new Place(0, 0, 0),
                    place -> new Place(
                            archive.count(place.file), archive.whole(place.checksum), archive.whole(place.offset)));
        }
    }

    private static <T> void transfer(Archive archive, Map<String, T> map, T blank, UnaryOperator<T> value) {
        List<String> keys = new ArrayList<>(map.keySet());
        for (int k = 0, size = archive.count(keys.size()); k < size; k++) {
            String key = archive.text(archive.isRestoring() ? "" : keys.get(k));
            map.put(key, value.apply(map.getOrDefault(key, blank)));
        }
    }
}
