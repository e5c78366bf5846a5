package dev.basalt.engine;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.basalt.engine.vector.Dictionary;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the direction of the dependencies between the engine's packages. */
class ArchitectureTest {
    private static final String ROOT = "dev.basalt.engine";

    /** Each layer is a package with its sub-packages. It may use the layers listed, and whatever those may use. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            entry("error", List.of()),
            entry("memory", List.of("error")),
            entry("type", List.of("vector")),
            entry("context", List.of("vector")),
            entry("vector", List.of("memory", "type", "context")),
            entry("kernel", List.of("vector")),
            entry("function", List.of("kernel")),
            entry("syntax", List.of("vector")),
            entry("plan", List.of("function")),
            entry("evaluate", List.of("plan")),
            entry("connector", List.of("syntax", "evaluate")),
            entry("disk", List.of("memory")),
            entry("storage", List.of("connector", "disk")),
            entry("transaction", List.of("connector")),
            entry("bind", List.of("transaction")),
            entry("optimize", List.of("evaluate")),
            entry("execute", List.of("transaction", "disk")),
            entry("session", List.of("bind", "optimize", "execute", "storage")));

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(Dictionary.class.getProtectionDomain().getCodeSource().getLocation());

    @TestFactory
    Stream<DynamicTest> layerUsesOnlyLayersBelowIt() {
        return MAY_USE.keySet().stream().sorted().map(layer -> dynamicTest(layer, () -> checkLayer(layer)));
    }

    @Test
    void everyClassBelongsToALayer() {
        classes()
                .that()
                .doNotHaveSimpleName("package-info")
                .should()
                .resideInAnyPackage(packagesOf(MAY_USE.keySet()))
                .check(ENGINE);
    }

    @Test
    void onlyStorageKnowsHowTablesAreStored() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".storage..")
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".storage..").and(not(simpleName("StoredCatalog"))))
                .check(ENGINE);
    }

    @Test
    void onlySimdKernelsUseTheVectorApi() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".kernel.simd..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector..")
                .because("the engine must run where that module is absent")
                .check(ENGINE);
    }

    /** Without a dictionary's values, nobody else can map a function over them and forget the bound or the retry. */
    @Test
    void onlyTheMapperRunsFunctionsOverADictionary() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + ".vector..", ROOT + ".kernel..")
                .and()
                .doNotHaveSimpleName("DictionaryMapper")
                .and()
                .doNotHaveSimpleName("DictionaryCompactor")
                .should()
                .callMethod(Dictionary.class, "values")
                .check(ENGINE);
    }

    private static void checkLayer(String layer) {
        Set<String> forbidden = new HashSet<>(MAY_USE.keySet());
        removeReachable(layer, forbidden);
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(List.of(layer)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(forbidden))
                .allowEmptyShould(true)
                .check(ENGINE);
    }

    private static void removeReachable(String layer, Set<String> layers) {
        if (layers.remove(layer)) {
            MAY_USE.get(layer).forEach(used -> removeReachable(used, layers));
        }
    }

    private static String[] packagesOf(Collection<String> layers) {
        return layers.stream().map(layer -> ROOT + "." + layer + "..").toArray(String[]::new);
    }
}
