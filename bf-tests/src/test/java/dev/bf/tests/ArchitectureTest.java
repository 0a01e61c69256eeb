package dev.bf.tests;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Pass;
import dev.bf.ir.parse.Parser;
import dev.bf.opt.Optimizer;
import dev.bf.spi.Toolchain;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/dev/bf/tests/"))
          .importPackages("dev.bf");

  @ParameterizedTest(name = "{0} may use {1}")
  @CsvSource({
    "ir, ''",
    "opt, ir",
    "lower, ir",
    "spi, ir lower",
    "backend.c, ir lower spi",
    "backend.java, ir lower spi",
    "backend.js, ir lower spi",
    "backend.elf, ir lower spi",
    "backend.wasm, ir lower spi",
    "jvm, ir lower",
    "api, ir opt lower jvm spi",
    "chain, ir lower spi api",
    "testkit, ir opt lower spi api chain",
    "lab, ir opt lower spi api chain",
    "cli, ir opt lower spi api chain lab"
  })
  void aModuleUsesOnlyThePublicPackagesOfThoseBelowIt(String module, String below) {
    String own = "dev.bf." + module + "..";
    String[] allowed =
        Splitter.on(' ')
            .omitEmptyStrings()
            .splitToStream(below)
            .map(name -> "dev.bf." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(own)
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.bf..")
                .and(not(resideInAnyPackage(own)))
                .and(not(resideInAnyPackage(allowed)).or(resideInAnyPackage("..internal.."))))
        .check(CLASSES);
  }

  @Test
  void theCommandLineReachesTheCompilerThroughTheLibrary() {
    noClasses()
        .that()
        .resideInAPackage("dev.bf.cli..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Parser.class, Optimizer.class, Interpreter.class)
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.bf.cli..", "dev.bf.bench..")
        .should(ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(CLASSES);
  }

  @Test
  void whatRunsInABrowserUsesNoThreadsFilesOrReflection() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.bf.ir..", "dev.bf.opt..", "dev.bf.lower..", "dev.bf.backend.wasm..")
        .and()
        .doNotImplement(Toolchain.class)
        .and() // It asks only whether its own thread is interrupted.
        .doNotBelongToAnyOf(Pass.class)
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("java.nio.file..", "java.lang.reflect..", "java.util.concurrent")
                .or(JavaClass.Predicates.belongToAnyOf(Thread.class, File.class)))
        .check(CLASSES);
  }

  @Test
  void publicSignaturesHoldNoLibraryAndNothingInternal() {
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : CLASSES) {
      if (type.getPackageName().matches("dev\\.bf\\.(ir|opt|lower|jvm|spi|api)")
          && isExposed(type)) {
        for (JavaMember member : type.getMembers()) {
          if (isExposed(member.getModifiers())) {
            member.getAllInvolvedRawTypes().stream()
                .map(JavaClass::getName)
                .filter(name -> name.matches("(com|org)\\..*|.*\\.internal\\..*"))
                .forEach(name -> leaks.add(member.getFullName() + " has " + name));
          }
        }
      }
    }
    assertEquals(List.of(), leaks);
  }

  @Test
  void packagesDoNotImportEachOtherInCircles() {
    slices().matching("dev.bf.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noTwoClassesShareAName() {
    Set<String> names = new HashSet<>();
    assertEquals(
        List.of(),
        CLASSES.stream()
            .filter(JavaClass::isTopLevelClass)
            .map(JavaClass::getSimpleName)
            .filter(name -> !name.endsWith("-info") && !names.add(name))
            .toList());
  }

  @Test
  void everyPackageIsNullMarked() {
    assertEquals(
        List.of(),
        CLASSES.stream()
            .map(JavaClass::getPackage)
            .filter(it -> !it.isAnnotatedWith(NullMarked.class))
            .map(it -> it.getName())
            .distinct()
            .toList());
  }

  private static boolean isExposed(JavaClass type) {
    return isExposed(type.getModifiers())
        && type.getEnclosingClass().map(ArchitectureTest::isExposed).orElse(true);
  }

  private static boolean isExposed(Set<JavaModifier> modifiers) {
    return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
  }
}
