package org.rankfit.tests.design;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankfit.formats.Readers;

class LayersTest {

    /** From the top down, as in docs/design.md. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("org.rankfit"),
            List.of("org.rankfit.internal.store.."),
            List.of("org.rankfit.internal.estimate..", "org.rankfit.io"),
            List.of(
                    "org.rankfit.internal.table..",
                    "org.rankfit.internal.choose..",
                    "org.rankfit.internal.diagnose..",
                    "org.rankfit.internal.predict..",
                    "org.rankfit.internal.recommend..",
                    "org.rankfit.internal.nonnegative.."),
            List.of("org.rankfit.internal.recipe..", "org.rankfit.internal.sweep.."),
            List.of("org.rankfit.internal.model.."),
            List.of("org.rankfit.internal.time.."),
            List.of("org.rankfit.internal.solver..", "org.rankfit.internal.likelihood.."),
            List.of("org.rankfit.internal.objective.."),
            List.of(
                    "org.rankfit.internal.loss..",
                    "org.rankfit.internal.operator..",
                    "org.rankfit.internal.neighbours.."),
            List.of("org.rankfit.internal.gauss..", "org.rankfit.internal.algebra.."),
            List.of("org.rankfit.internal.kernels..", "org.rankfit.internal.partitions.."),
            List.of("org.rankfit.spi"));

    @Test
    void importsPointDownOnly() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(layer, layer + 1))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(0, layer))
                    .check(Library.CLASSES);
        }
        slices().matching("org.rankfit.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(Library.CLASSES);
    }

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(0, LAYERS.size())).check(Library.CLASSES);
    }

    @Test
    void onlyTheVectorBackendNeedsTheIncubatorModule() {
        noClasses()
                .that()
                .haveNameNotMatching("org\\.rankfit\\.internal\\.kernels\\.Vector.*")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("jdk\\.incubator\\..*|org\\.rankfit\\.internal\\.kernels\\.Vector.*")
                .check(Library.CLASSES);
    }

    @Test
    void formatsUsesOnlyWhatAnyApplicationCan() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.rankfit.internal..")
                .check(new ClassFileImporter().importPackagesOf(Readers.class));
    }

    @Test
    void theLibraryPrintsNothing() {
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(Library.CLASSES);
    }

    private static String[] packages(int fromLayer, int toLayer) {
        return LAYERS.subList(fromLayer, toLayer).stream().flatMap(List::stream).toArray(String[]::new);
    }
}
