package io.github.spanwright.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.spanwright.heuristics.batch.Completions;
import io.github.spanwright.heuristics.batch.Rule;
import io.github.spanwright.heuristics.batch.StandardRule;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT_PACKAGE = "io.github.spanwright.";
  private static final JavaClasses PRODUCTION_CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("jmh_generated"))
          .importPackages("io.github.spanwright");

  @Test
  void moduleDependenciesFollowLayers() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy(ROOT_PACKAGE + "core..")
        .layer("heuristics")
        .definedBy(ROOT_PACKAGE + "heuristics..")
        .layer("simulation")
        .definedBy(ROOT_PACKAGE + "simulation..")
        .layer("datasets")
        .definedBy(ROOT_PACKAGE + "datasets..")
        .layer("benchmarks")
        .definedBy(ROOT_PACKAGE + "benchmarks..")
        .layer("cli")
        .definedBy(ROOT_PACKAGE + "cli..")
        .ensureAllClassesAreContainedInArchitecture()
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("heuristics")
        .mayOnlyAccessLayers("core")
        .whereLayer("simulation")
        .mayOnlyAccessLayers("core")
        .whereLayer("datasets")
        .mayOnlyAccessLayers("core", "simulation")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(PRODUCTION_CLASSES);
  }

  @Test
  void packageDependenciesAreAcyclic() {
    slices()
        .matching(ROOT_PACKAGE + "(**)")
        .should()
        .beFreeOfCycles()
        // The internal packages of the batch rules implement the exported rule types.
        .ignoreDependency(
            resideInAPackage(ROOT_PACKAGE + "heuristics.batch.*"),
            belongToAnyOf(Rule.class, Completions.class, StandardRule.class))
        .check(PRODUCTION_CLASSES);
  }

  @Test
  void validatorsDoNotDependOnChartPackage() {
    noClasses()
        .that()
        .haveSimpleNameEndingWith("Validator")
        .should()
        .transitivelyDependOnClassesThat()
        .resideInAPackage(ROOT_PACKAGE + "core.chart..")
        .check(PRODUCTION_CLASSES);
  }

  @Test
  void libraryHasNoParserLoggerOrJmhDependency() {
    noClasses()
        .that()
        .resideInAnyPackage(
            ROOT_PACKAGE + "core..", ROOT_PACKAGE + "heuristics..", ROOT_PACKAGE + "simulation..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "com.fasterxml..",
            "de.siegmar..",
            "javax.xml..",
            "org.openjdk.jmh..",
            "java.util.logging..",
            "org.slf4j..")
        .check(PRODUCTION_CLASSES);
  }

  @Test
  void onlyCliDependsOnPicocli() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT_PACKAGE + "cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(PRODUCTION_CLASSES);
  }
}
