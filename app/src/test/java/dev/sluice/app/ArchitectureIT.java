package dev.sluice.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Holds the arrows between the modules.
class ArchitectureIT {
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            Map.entry("core", List.of()),
            Map.entry("gateway", List.of("core")),
            Map.entry("models", List.of("core")),
            Map.entry("store", List.of("core")),
            Map.entry("ingest", List.of("core", "gateway", "store")),
            Map.entry("worker", List.of("core")),
            Map.entry("processor", List.of("core", "models")),
            Map.entry("indexer", List.of("core", "store", "models")),
            Map.entry("query", List.of("core", "gateway", "store", "models")),
            Map.entry("events", List.of("core", "gateway")),
            Map.entry(
                    "app",
                    List.of(
                            "core",
                            "gateway",
                            "models",
                            "store",
                            "ingest",
                            "processor",
                            "indexer",
                            "query",
                            "events")));

    private static JavaClasses code;

    @BeforeAll
    static void read() throws IOException {
        try (Stream<Path> modules = Files.list(Path.of(System.getProperty("sluice.root")))) {
            code = new ClassFileImporter()
                    .importPaths(modules.filter(module -> !module.endsWith("benchmarks"))
                            .map(module -> module.resolve("target/classes"))
                            .filter(Files::isDirectory)
                            .toList());
        }
    }

    @Test
    void eachModuleUsesOnlyWhatItMay() {
        classes()
                .should()
                .resideInAnyPackage(packages(MAY_USE.keySet().stream()))
                .check(code);
        MAY_USE.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(module)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(
                        MAY_USE.keySet().stream().filter(other -> !other.equals(module) && !allowed.contains(other))))
                .check(code));
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.tika.., dev.sluice.worker..",
        "org.apache.commons.compress.., dev.sluice.worker..",
        "org.apache.lucene.., dev.sluice.store..",
        "io.javalin.., dev.sluice.gateway..",
        "io.modelcontextprotocol.., dev.sluice.query.mcp..",
        "org.apache.kafka.streams.., dev.sluice.processor.ledger..",
        "ai.onnxruntime.., dev.sluice.models.."
    })
    void aLibraryStaysBehindItsModule(String library, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage(home)
                // It borrows lists of function words from Lucene, and nothing else.
                .and()
                .doNotHaveFullyQualifiedName("dev.sluice.processor.graph.Lexicon")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(code);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(code.stream().map(type -> type.getPackage()).distinct())
                .allSatisfy(pack -> assertThat(pack.isAnnotatedWith(NullMarked.class))
                        .as(pack.getName())
                        .isTrue());
    }

    private static String[] packages(Stream<String> modules) {
        return modules.map(module -> "dev.sluice." + module + "..").toArray(String[]::new);
    }
}
