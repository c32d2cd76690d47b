package org.corehours;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Host;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.corehours");

    /** The modules in the order of the table in the architecture page. */
    private static List<String> modules() throws IOException {
        String table =
                StringUtils.substringBetween(Files.readString(Path.of("docs/architecture.md")), "## Modules", "\n## ");
        return Pattern.compile("(?m)^\\| `(\\w+)` \\|")
                .matcher(table)
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    @Test
    void aModuleImportsOnlyFromThoseBeforeIt() throws IOException {
        List<String> modules = modules();
        assertThat(modules)
                .hasSizeLessThanOrEqualTo(20)
                .containsExactlyInAnyOrderElementsOf(SOURCE.getPackage("org.corehours").getSubpackages().stream()
                        .map(JavaPackage::getRelativeName)
                        .toList());
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : modules) {
            layers = layers.layer(module).definedBy("org.corehours." + module + "..");
        }
        layers = layers.whereLayer(modules.get(0)).mayNotAccessAnyLayer();
        for (int at = 1; at < modules.size(); at++) {
            layers = layers.whereLayer(modules.get(at))
                    .mayOnlyAccessLayers(modules.subList(0, at).toArray(String[]::new));
        }
        layers.check(SOURCE);
    }

    @Test
    void thePartsOfAModuleFormNoCycle() {
        slices().matching("org.corehours.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void theFiguresDependOnNothingButJava() {
        classes()
                .that()
                .resideInAPackage("..usage")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("..usage", "java..", "org.jspecify..")
                .check(SOURCE);
    }

    @Test
    void onlyTheApplicationKnowsHowOldDataIsRead() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..app", "..legacy")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..legacy")
                .check(SOURCE);
    }

    @Test
    void onlyThePartsOfAJobKnowSpringBatch() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..launch")
                .and()
                .haveNameNotMatching(
                        ".*(Configuration|Tasklet|Writer|Outlets|Preview|Staging|SponsorsToday|Postbox|Templates)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework.batch..",
                        "org.springframework.beans..",
                        "org.springframework.boot..",
                        "org.springframework.context..")
                .check(SOURCE);
    }

    @Test
    void onlyTheHostReadsTheClock() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Host.class)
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
                .isNotEmpty()
                .allSatisfy(each -> assertThat(each.isAnnotatedWith(NullMarked.class))
                        .as(each.getName())
                        .isTrue());
    }
}
