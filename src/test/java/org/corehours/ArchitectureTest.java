package org.corehours;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.corehours");

    @Test
    void importsPointOneWay() {
        slices().matching("org.corehours.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void theFiguresDependOnNothingButJava() {
        classes()
                .that()
                .resideInAnyPackage("..usage", "..ledger")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("..usage", "..ledger", "java..", "org.jspecify..")
                .check(SOURCE);
    }

    @Test
    void onlyTheWiringTheDatabaseAndLdapKnowSpring() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.corehours.batch..", "..state", "org.corehours.mail")
                .and()
                .haveNameNotMatching(".*\\.people\\.Ldap.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework..")
                .check(SOURCE);
        noClasses()
                .that()
                .resideOutsideOfPackage("org.corehours.batch..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework.batch..", "org.springframework.boot..", "org.springframework.context..")
                .check(SOURCE);
    }

    @Test
    void onlyTheHostReadsTheClock() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..host")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(LocalDate.class, "now")
                .orShould()
                .callMethod(ZoneId.class, "systemDefault")
                .check(SOURCE);
    }

    @Test
    void everyPackageIsCheckedForNullness() {
        assertThat(SOURCE.getPackage("org.corehours").getSubpackagesInTree())
                .filteredOn(each -> !each.getClasses().isEmpty())
                .isNotEmpty()
                .allSatisfy(each -> assertThat(each.isAnnotatedWith(NullMarked.class))
                        .as(each.getName())
                        .isTrue());
    }
}
