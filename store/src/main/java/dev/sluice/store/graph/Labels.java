package dev.sluice.store.graph;

import dev.sluice.core.Names;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Lists and finds entities by name.
public final class Labels {
    /// Degrees are counted for this many of the most mentioned entities, or for twice as many as are asked for.
    private static final int CONTENDERS = 3000;

    /// A shorter text is too like too many names to allow for a slip.
    private static final int SHORTEST_WITH_A_SLIP = 4;

    private Labels() {}

    public static List<String> names(KnowledgeGraph graph) {
        return graph.containing("").stream().map(Node::name).sorted().toList();
    }

    public static List<String> types(KnowledgeGraph graph) {
        return graph.containing("").stream().map(Node::type).distinct().sorted().toList();
    }

    /// The nodes that have most neighbours.
    public static List<Node> bestConnected(KnowledgeGraph graph, int limit) {
        List<String> keys = graph.prominent(Math.max(CONTENDERS, 2 * limit)).stream()
                .map(Node::key)
                .toList();
        Map<String, Integer> degrees = new HashMap<>();
        graph.neighbours(keys).forEach((key, neighbours) -> degrees.put(key, neighbours.size()));
        return List.copyOf(graph.nodes(mostFirst(degrees).limit(limit).toList()).values());
    }

    /// The names that hold the text, however it is spelled: an equal one, those that begin with it, those with a word
    /// that does, the rest. If there are none, those that hold it but for one slip.
    public static List<String> search(KnowledgeGraph graph, String text, int limit) {
        String wanted = Names.key(text);
        Collection<Node> found = wanted.isEmpty() ? List.of() : graph.containing(wanted);
        if (found.isEmpty() && wanted.length() >= SHORTEST_WITH_A_SLIP) {
            // One slip leaves the start or the end as it was.
            int half = (wanted.length() - 1) / 2;
            Pattern slip = withOneSlip(wanted);
            found = Stream.of(wanted.substring(0, half), wanted.substring(half + 1))
                    .flatMap(part -> graph.containing(part).stream())
                    .distinct()
                    .filter(node -> slip.matcher(node.key()).find())
                    .toList();
        }
        return found.stream()
                .sorted(Comparator.<Node>comparingInt(node -> distance(node.key(), wanted))
                        .thenComparingInt(node -> -node.mentions())
                        .thenComparingInt(node -> node.key().length())
                        .thenComparing(Node::key))
                .limit(limit)
                .map(Node::name)
                .toList();
    }

    /// The keys by their counts, and equals in their own order.
    public static <K extends Comparable<K>, N extends Comparable<N>> Stream<K> mostFirst(Map<K, N> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<K, N>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    private static int distance(String key, String wanted) {
        return key.equals(wanted) ? 0 : key.startsWith(wanted) ? 1 : key.contains(" " + wanted) ? 2 : 3;
    }

    /// Matches a word's start with a character added, lost or changed, or two swapped.
    private static Pattern withOneSlip(String text) {
        StringJoiner ways = new StringJoiner("|", "(?<![^ ])(?:", ")");
        for (int at = 0; at < text.length(); at++) {
            String before = Pattern.quote(text.substring(0, at));
            ways.add(before + ".?" + Pattern.quote(text.substring(at + 1)));
            ways.add(before + "." + Pattern.quote(text.substring(at)));
            if (at + 1 < text.length()) {
                ways.add(before + Pattern.quote("" + text.charAt(at + 1) + text.charAt(at) + text.substring(at + 2)));
            }
        }
        return Pattern.compile(ways.toString());
    }
}
