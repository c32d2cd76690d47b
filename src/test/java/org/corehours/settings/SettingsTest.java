package org.corehours.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.corehours.app.SiteSettings;
import org.corehours.billing.BillingSettings;
import org.corehours.billing.Tariff;
import org.corehours.mail.MailSettings;
import org.corehours.people.PeopleSettings;
import org.corehours.platform.ExitCode;
import org.corehours.platform.Resources;
import org.corehours.quotas.StorageSettings;
import org.corehours.testing.Job;
import org.corehours.testing.Site;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.NetId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    private Settings read(String yaml) {
        new Site(folder).settings(yaml);
        return SiteSettings.FILE.find(folder, null);
    }

    private String errors(String yaml) {
        return new Site(folder).settings(yaml).report("users").expect(2).err();
    }

    @Test
    void namesStayAsTyped() {
        Settings settings = read("""
                clusters: {1e3: {rename-partitions: {no: 007, "cpu,physics": on, "*": null}, split-partitions: [on]}}
                people: {accounts: {007: 010}}
                """);
        ClusterRules.Rule rule = settings.clusters().of("1e3");
        assertThat(Stream.of("no", "cpu,physics", "other").map(name -> rule.partition(name, true)))
                .containsExactly("007", "on(gpu)", "null");
        assertThat(settings.get(PeopleSettings.class).accounts()).isEqualTo(Map.of("007", NetId.of("010")));
    }

    @Test
    void partitionsThatDifferInLetterCaseAreDifferent() {
        ClusterRules.Rule rule = read("clusters: {alder: {rename-partitions: {gpu: a, GPU: b}}}")
                .clusters()
                .of("alder");
        assertThat(Stream.of("gpu", "GPU").map(name -> rule.partition(name, false)))
                .containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"2026-11 | 0,05 €", "Nov-26 | €0.05", "11/1/2026 | 0.05 EUR"})
    void aRateMayBeCopiedFromASpreadsheet(String from, String price) {
        assertThat(tariff(from, price)).isEqualTo(tariff("2026-11-01", "0.05"));
    }

    private Tariff tariff(String from, String price) {
        String yaml = "charges: {currency: EUR, rates: [{from: '%s', cpu-hour: '%s'}]}".formatted(from, price);
        return read(yaml).get(BillingSettings.class).tariff().orElseThrow();
    }

    @Test
    void pathsAreRelativeToTheFileAndSacctmgrFollowsSacct() {
        assertThat(read("people: {file: p.csv}").get(PeopleSettings.class).file())
                .contains(folder.resolve("p.csv"));
        assertThat(read("accounting: {sacct: bin/sacct}").accounting().sacctmgr())
                .containsExactly(folder + "/bin/sacctmgr");
        assertThat(read("accounting: {sacct: [ssh, login1, sacct]}")
                        .accounting()
                        .sacctmgr())
                .containsExactly("ssh", "login1", "sacctmgr");
    }

    @Test
    void allErrorsAreListedTogetherWithTheirLines() {
        assertThat(errors("""
                site:
                  timezone: Mars/Olympus
                mail:
                  prot: 25
                  from: a@example.edu, b@example.edu
                admins: [x@example.edu]
                safeguards: {max-rejected: 5}
                """))
                .containsSubsequence(
                        "5 errors",
                        "site.yml:2: site.timezone must be a time zone",
                        "site.yml:4: unknown key mail.prot; did you mean mail.port?",
                        "site.yml:5: mail.from must be a mail address",
                        "site.yml:6: unknown key admins; did you mean mail.admins?",
                        "site.yml:7: safeguards.max-rejected must be a share");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mail: {port: 1, port: 2}|mail.port is given twice",
                "people: {accounts: {lab_ada: grace, LAB_ADA: alan}}|people.accounts.LAB_ADA is given twice; line 1 has it as lab_ada",
                "people: {names: {ada: Ada, Ada: Eve}}|people.names.Ada is given twice",
                "mail: {copies: {grace: [ada], GRACE: [bob]}}|mail.copies.GRACE is given twice",
                "charges: {currency: USD, rates: [{gpu-hour: {h100: 1, H100: 5}}]}|gpu-hour.H100 is given twice",
                "energy: {watts: [{gpu: {h100: 1, H100: 5}}]}|gpu.H100 is given twice",
                "mail: {port: 70000}|from 1 to 65535",
                "mail: {tls: ssl}|one of none, starttls, smtps",
                "mail: {username: x}|needs exactly one of password",
                "mail: {subject: {{period}}}|put it in quotes",
                "mail: [a]|mail must hold keys and values",
                "accounting: {timeout: 30}|with its unit",
                "people: {sources: [ldap]}|people.ldap is not set",
                "people: {ldap: {base: nonsense}}|needs url",
                "owned: [{sponsor: g, cluster: c}]|needs cpus or gpus",
                "storage: {file: a, prometheus: \"http://127.0.0.1:1\"}|not both",
                "clusters: {a: {aliases: [x]}, b: {aliases: [x]}}|repeats the alias x",
                "site: {name: [|not valid YAML",
                "mail: &m {<<: *m}|merges itself",
                "clusters: &c {a: {<<: [*c]}}|merges itself",
                "just words|must hold keys and values"
            })
    void aMistakeIsExplained(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml))
                .hasMessageContainingAll("site.yml:1: ", message)
                .hasFieldOrPropertyWithValue("exitCode", ExitCode.BAD_INPUT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mail: {password: hunter2}",
                "mail:\n  password: hunter2: x",
                "mail: {password: *hunter2}",
                "mail: {pasword: hunter2}",
                "storage: {prometheus: 'http://u:hunter2@127.0.0.1:1'}"
            })
    void aPasswordIsNeverPrinted(String yaml) {
        assertThat(errors(yaml)).doesNotContain("hunter2");
    }

    @Test
    void aPasswordComesFromAFileOrTheEnvironmentOnlyWhenItIsNeeded() {
        Login fromFile = read("mail: {username: u, password-file: secret}")
                .get(MailSettings.class)
                .server()
                .login()
                .orElseThrow();
        new Site(folder).write("secret", "two words\r\n");
        assertThat(fromFile.password(Map.of())).isEqualTo("two words");
        Login fromVariable = read("mail: {username: u, password-env: SECRET}")
                .get(MailSettings.class)
                .server()
                .login()
                .orElseThrow();
        assertThat(fromVariable.password(Map.of("SECRET", "x"))).isEqualTo("x");
        assertThatThrownBy(() -> fromVariable.password(Map.of())).hasMessageContaining("SECRET, which is not set");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "windows-1252"})
    void theFileMayBeSavedOnWindows(String charset) {
        new Site(folder).write("site.yml", "site:\r\n  name: Zürich\r\n".getBytes(Charset.forName(charset)));
        assertThat(SiteSettings.FILE.find(folder, null).site().name()).isEqualTo("Zürich");
    }

    @Test
    void theStarterFileIsValidWithItsExamplesUncommented() {
        String uncommented =
                Resources.text("starter/config/site.yml").replaceAll("(?m)^( *)# ( *(?:- |[a-z][a-z-]*:))", "$1$2");
        Settings settings = read(uncommented);
        assertThat(settings.get(PeopleSettings.class).sources())
                .containsExactly(PeopleSettings.Source.SLURM, PeopleSettings.Source.PASSWD);
        assertThat(settings.get(StorageSettings.class).projects()).hasSize(1);
    }

    @Test
    void aFileBeyondTheLimitsIsRefused() {
        assertThat(errors("# padding\n".repeat(400_000))).contains("site.yml: the file is over the limit of 3 MiB");
        String doubling = IntStream.range(1, 22)
                .mapToObj(n -> "k%d: &a%d [*a%d, *a%d]\n".formatted(n, n, n - 1, n - 1))
                .collect(Collectors.joining("", "k0: &a0 [x]\n", ""));
        assertThat(errors(doubling)).contains("over the limit of 1000000 values");
        new Site(folder).jobs(Job.of("ada", "2026-11-03")).write("people.csv", "netid\nada\n" + "x".repeat(20_001));
        assertThat(errors("people: {file: people.csv}"))
                .contains("people.csv:3: the line is over the limit of 20000 characters");
    }
}
