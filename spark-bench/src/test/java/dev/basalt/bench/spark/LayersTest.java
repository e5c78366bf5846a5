package dev.basalt.bench.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the direction of the dependencies between the packages above the engine. It lives here, where all modules meet. */
class LayersTest {
    /** A layer may use the engine, the layers listed, and whatever those may use. The empty name is the public package. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            entry(".format.bytes..", List.of()),
            entry(".format.values..", List.of()),
            entry(".format.storage..", List.of()),
            entry(".format.files..", List.of(".format.storage..", ".format.bytes..")),
            entry(".format.parquet..", List.of(".format.files..", ".format.values..")),
            entry(".format.text..", List.of(".format.parquet..")),
            entry(".format.csv..", List.of(".format.text..")),
            entry(".format.json..", List.of(".format.text..")),
            entry(".format.arrow..", List.of(".format.parquet..")),
            entry(".format.xlsx..", List.of(".format.files..")),
            entry(".format.lake..", List.of(".format.parquet..")),
            entry(".iceberg..", List.of(".format.lake..")),
            entry(".delta..", List.of(".format.lake..")),
            entry(".jdbcsource..", List.of(".format.storage..")),
            entry(".s3..", List.of(".format.storage..")),
            entry("", List.of(".bridge..")),
            entry(".bridge..", List.of("")),
            entry(".jdbc..", List.of("")),
            entry(".flyway..", List.of(".jdbc..")),
            entry(".hibernate..", List.of()),
            entry(".arrow..", List.of("", ".format.arrow..")),
            entry(".cli..", List.of("", ".format.storage..")),
            entry(".spark.plan..", List.of()),
            entry(".spark.hadoop..", List.of(".format.storage..")),
            entry(".spark.task..", List.of(".spark.plan..")),
            entry(".spark.filter..", List.of(".spark.task..")),
            entry(".spark.run..", List.of(".spark.filter..", ".spark.hadoop..", ".bridge..")),
            entry(".spark", List.of(".spark.run..")),
            entry(".spark.sql..", List.of(".spark", ".format.files..", ".format.values..")),
            entry(".bench", List.of("")),
            entry(".bench.fuzz..", List.of(".bench")),
            entry(".bench.technique..", List.of()),
            entry(".bench.spark..", List.of(".bench")));

    /** The command line of the bench module stands above all of that module's layers. */
    private static final String BENCH_COMMAND = "dev\\.basalt\\.bench\\.Bench(\\$.*)?";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(LayersTest::isAboveTheEngine)
            .importPackages("dev.basalt");

    private static boolean isAboveTheEngine(Location location) {
        return Stream.of("/test-classes/", "-tests.jar", "/dev/basalt/engine/", "/jmh_generated/", "package-info")
                .noneMatch(location::contains);
    }

    static Stream<String> layers() {
        return MAY_USE.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("layers")
    void layerUsesOnlyLayersBelowIt(String layer) {
        Set<String> forbidden = new HashSet<>(MAY_USE.keySet());
        removeReachable(layer, forbidden);
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(Set.of(layer)))
                .and()
                .haveNameNotMatching(BENCH_COMMAND)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(forbidden))
                .check(PRODUCT);
    }

    @Test
    void theApiKnowsNeitherTheParserNorTheCatalog() {
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(Set.of("", ".bridge..", ".jdbc..", ".arrow..")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(Set.of(
                        ".engine.syntax..", ".engine.connector..", ".engine.storage..", ".engine.transaction..")))
                .check(PRODUCT);
    }

    @Test
    void nothingUsesTheBenchCommand() {
        noClasses()
                .that()
                .haveNameNotMatching(BENCH_COMMAND)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(BENCH_COMMAND)
                .check(PRODUCT);
    }

    @Test
    void everyClassBelongsToALayer() {
        classes().should().resideInAnyPackage(packagesOf(MAY_USE.keySet())).check(PRODUCT);
    }

    private static void removeReachable(String layer, Set<String> layers) {
        if (layers.remove(layer)) {
            MAY_USE.get(layer).forEach(used -> removeReachable(used, layers));
        }
    }

    private static String[] packagesOf(Set<String> layers) {
        return layers.stream().map(layer -> "dev.basalt" + layer).toArray(String[]::new);
    }
}
