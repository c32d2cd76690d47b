package org.corehours.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.corehours.platform.Host;
import org.corehours.platform.StopSignal;
import org.corehours.settings.AccountingSettings;
import org.corehours.testing.FakeSlurm;
import org.corehours.testing.Site;
import org.corehours.usage.Counting;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuAccountingTest {
    /** The nodes are as Slurm 22.05 printed them, with other GPUs. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            cpu,mem,node;                gpu:a100:8(S:0-1); alpha has GPUs (gpu:a100) that AccountingStorageTRES lacks
            cpu,gres/gpumem;             nic:1,gpu:4;       alpha has GPUs (gpu) that
            cpu,gres/gpu:a100;           gpu:a100:4,gpu:H100:4; alpha has GPUs (gpu:h100) that
            cpu,gres/gpu:a100;           gpu:a100:8;
            cpu,gres/gpu,gres/gpu:a100;  gpu:h100:8;
            cpu,mem,node;                (null);
            """)
    void aClusterWithGpusMustRecordThem(String tracked, String gres, String expected, @TempDir Path folder)
            throws IOException {
        String nodes = Files.readString(Path.of("src/test/resources/cases/forms/scontrol-show-node.txt"));
        Site site = new Site(folder)
                .write("config", "AccountingStorageTRES   = " + tracked + "\nGresTypes               = gpu\n")
                .write("nodes", nodes.replaceAll("Gres=gpu\\S+", "Gres=" + gres));
        FakeSlurm.in(site).script("scontrol", "[ \"$1 $2 $3\" = '-M alpha show' ] && cat \"$4\"");
        List<String> scontrol = List.of("sh", site.file("slurm/scontrol").toString());
        var settings = new AccountingSettings(
                scontrol, scontrol, scontrol, scontrol, scontrol, List.of(), Counting.PERIOD, 7, Duration.ofMinutes(1));
        var silent = new PrintStream(OutputStream.nullOutputStream());
        Host host = new Host(
                InputStream.nullInputStream(), silent, silent, Map.of(), Clock.systemUTC(), false, new StopSignal());
        List<String> problems = new GpuAccounting(settings, host).problems(List.of("alpha"));
        if (expected == null) {
            assertThat(problems).isEmpty();
        } else {
            assertThat(problems).singleElement().asString().startsWith(expected);
        }
    }
}
