package dev.sluice.worker.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/// The table in `syscalls.txt`, for one architecture.
///
/// @param rules what the filter does with each call that the architecture has, in the table's order
record Syscalls(Map<String, Integer> numbers, Map<String, String> rules) {
    static Syscalls load(boolean arm) {
        Syscalls table = new Syscalls(new HashMap<>(), new LinkedHashMap<>());
        try (InputStream in = requireNonNull(Syscalls.class.getResourceAsStream("syscalls.txt"))) {
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                String[] columns = line.split("\t");
                if (!line.isBlank() && !line.startsWith("#") && !columns[arm ? 2 : 1].equals("-")) {
                    table.numbers.put(columns[0], Integer.valueOf(columns[arm ? 2 : 1]));
                    table.rules.put(columns[0], columns[3]);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return table;
    }

    int number(String name) {
        return requireNonNull(numbers.get(name), name);
    }
}
