package org.rankfit.bench.backends;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One level of the memory's hierarchy.
 *
 * @param bytes the most that it holds
 * @param probe the size of an array that it holds with ease, and that the level before it cannot hold
 */
record Cache(String name, long bytes, int probe) {

    private static final Path FOLDER = Path.of("/sys/devices/system/cpu/cpu0/cache");

    /** The sizes to assume on a system that does not tell them. */
    private static final List<Long> USUAL = List.of(32L << 10, 1L << 20, 32L << 20);

    /** Far more than one core's share of any cache. */
    private static final int BEYOND_CACHE = 320_000_000;

    /** The first core's data caches, from the smallest, and then the memory. */
    static List<Cache> here() throws IOException {
        List<Long> sizes = new ArrayList<>();
        for (int index = 0; Files.exists(FOLDER.resolve("index" + index + "/size")); index++) {
            Path cache = FOLDER.resolve("index" + index);
            if (!Files.readString(cache.resolve("type")).startsWith("Instruction")) {
                sizes.add(Long.parseLong(Files.readString(cache.resolve("size")).replaceAll("\\D", "")) << 10);
            }
        }
        return of(sizes.isEmpty() ? USUAL : sizes);
    }

    /** A last cache is shared with other cores, so a probe is no larger than it must be to miss the one before. */
    static List<Cache> of(List<Long> sizes) {
        List<Cache> levels = new ArrayList<>();
        long before = BEYOND_CACHE;
        for (long size : sizes) {
            levels.add(new Cache("L" + (levels.size() + 1), size, (int) Math.min(size / 2, 4 * before)));
            before = size;
        }
        levels.add(new Cache("memory", Long.MAX_VALUE, BEYOND_CACHE));
        return levels;
    }
}
