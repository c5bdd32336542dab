package meanfield.examples;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the modules to their dependencies. It lives here because this module sees all the others. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("meanfield");

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("core")
                .definedBy("meanfield.core..")
                .layer("propagator")
                .definedBy("meanfield.propagator..")
                .layer("particles")
                .definedBy("meanfield.particles..")
                .layer("flow")
                .definedBy("meanfield.flow..")
                .layer("experiments")
                .definedBy("meanfield.experiments..")
                .layer("cli")
                .definedBy("meanfield.cli..")
                .layer("examples")
                .definedBy("meanfield.examples..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("propagator")
                .mayOnlyAccessLayers("core")
                .whereLayer("particles")
                .mayOnlyAccessLayers("core", "propagator")
                .whereLayer("flow")
                .mayOnlyAccessLayers("core", "propagator")
                .whereLayer("experiments")
                .mayOnlyBeAccessedByLayers("cli", "examples")
                .whereLayer("cli")
                .mayOnlyBeAccessedByLayers("examples")
                .whereLayer("examples")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "jdk.incubator.vector.., meanfield.core.kernel..",
        "org.ojalgo.., meanfield.core.linear..",
        "tools.jackson.., meanfield.experiments..",
        "org.apache.pdfbox.., meanfield.experiments.report.figure..",
        "java.awt.., meanfield.experiments.report.figure..",
        "picocli.., meanfield.cli..",
        "me.tongfei.., meanfield.cli.."
    })
    void aLibraryIsUsedInOnePlace(String library, String place) {
        noClasses()
                .that()
                .resideOutsideOfPackage(place)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLineAndTheExamplesPrint() {
        noClasses()
                .that()
                .resideOutsideOfPackages("meanfield.cli..", "meanfield.examples..")
                .should(com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .check(CLASSES);
    }
}
