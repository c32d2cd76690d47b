package org.corehours.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.corehours.testing.Cli.corehours;

import java.util.Map;
import org.corehours.testing.Cli;
import org.corehours.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class SlotTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            numa=1                  | numactl -N 1 run
            n=0-1                   | numactl -N 0,1 run
            mem=2                   | numactl -m 2 run
            m=1,0                   | numactl -m 1,0 run
            cpu=0,2-4               | numactl -C 0,2,3,4 run
            cpus=0,2-4              | numactl -C 0,2,3,4 run
            c=8-9,1,3-3             | numactl -C 8,9,1,3 run
            c=007                   | numactl -C 7 run
            gpu-nvidia=2,0-1        | CUDA_VISIBLE_DEVICES=2,0,1 run
            nv=0,GPU-ab12           | CUDA_VISIBLE_DEVICES=0,GPU-ab12 run
            nv=MIG-1a-2b,1-2,GPU-c  | CUDA_VISIBLE_DEVICES=MIG-1a-2b,1,2,GPU-c run
            nv=MIG-GPU-ab-12/1/0    | CUDA_VISIBLE_DEVICES=MIG-GPU-ab-12/1/0 run
            nv=                     | CUDA_VISIBLE_DEVICES= run
            gpu-amd=1-2             | HIP_VISIBLE_DEVICES=1,2 run
            amd=GPU-DEADBEEF,0      | HIP_VISIBLE_DEVICES=GPU-DEADBEEF,0 run
            amd=                    | HIP_VISIBLE_DEVICES= run
            events=5                | run
            ''                      | run
            c=3:nv=0:m=2:e=-1:n=1   | CUDA_VISIBLE_DEVICES=0 numactl -N 1 -m 2 -C 3 run
            """)
    void eachKeyAndAliasHasItsEffect(String spec, String line) {
        assertThat(corehours("slot", spec, "--", "run")).isEqualTo(new Outcome(0, line + "\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n=3-1               | n=3-1               | the range 3-1 runs backward
            nv=0,3-1            | nv=0,3-1            | the range 3-1 runs backward
            c=0:gpu=1           | gpu=1               | unknown key
            N=1                 | N=1                 | unknown key
            =1                  | =1                  | unknown key
            n=0:n=1             | n=1                 | the key numa is repeated
            cpu=0:cpus=1        | cpus=1              | the key cpu is repeated
            nv=:gpu-nvidia=     | gpu-nvidia=         | the key gpu-nvidia is repeated
            c=0-65536           | c=0-65536           | has more than 65,536 members
            m=0-40000,0-40000   | m=0-40000,0-40000   | has more than 65,536 members
            c=0-2147483647      | c=0-2147483647      | has more than 65,536 members
            amd=0-65535,GPU-a   | amd=0-65535,GPU-a   | has more than 65,536 members
            c=99999999999       | c=99999999999       | 99999999999 is too large
            e=99999999999999999999 | e=99999999999999999999 | 99999999999999999999 is too large
            numa                | numa                | must be KEY=VALUE
            n=0:                | ''                  | must be KEY=VALUE
            c=                  | c=                  | needs a list
            c=1,                | c=1,                | "" is not a number
            c=-1                | c=-1                | "-1" is not a number
            c=1-2-3             | c=1-2-3             | "1-2-3" is not a number
            c=٣                 | c=٣                 | "٣" is not a number
            c=GPU-ab            | c=GPU-ab            | "GPU-ab" is not a number
            nv=GPU-             | nv=GPU-             | "GPU-" is not a number, a range, or a GPU- or MIG- UUID
            nv=GPU-$(id)        | nv=GPU-$(id)        | "GPU-$(id)" is not a number
            e=                  | e=                  | must be an integer
            events=1.5          | events=1.5          | must be an integer
            """)
    void aBadFieldIsNamed(String spec, String field, String problem) {
        Outcome outcome = corehours("slot", "c=0", spec).expect(2);
        assertThat(outcome.err()).startsWith("corehours: slot 2: field \"" + field + "\": " + problem);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void theLargestListIsAccepted() {
        assertThat(corehours("slot", "c=0-65535").ok().out().split(",")).hasSize(65_536);
    }

    @Test
    void bothKindsOfGpuEarnAWarning() {
        Outcome outcome = corehours("slot", "n=1:m=1:c=8-10:nv=0-1:amd=", "--", "./solver", "a b");
        assertThat(outcome.ok().out())
                .isEqualTo(
                        "CUDA_VISIBLE_DEVICES=0,1 HIP_VISIBLE_DEVICES= numactl -N 1 -m 1 -C 8,9,10 ./solver 'a b'\n");
        assertThat(outcome.err()).startsWith("warning: CUDA_VISIBLE_DEVICES also filters AMD GPUs");
    }

    @Test
    void eachSlotGetsALineWithOrWithoutACommand() {
        assertThat(corehours("slot", "c=0", "nv=1").ok().out()).isEqualTo("numactl -C 0\nCUDA_VISIBLE_DEVICES=1\n");
    }

    @Test
    void everythingAfterTheDividerIsTheCommand() {
        assertThat(corehours("slot", "c=0", "--", "x", "--help", "--", "c=1", "@f", "")
                        .ok()
                        .out())
                .isEqualTo("numactl -C 0 x --help -- c=1 @f ''\n");
    }

    @Test
    void aProgramIsNeverTakenForAnOptionAVariableOrAKeyword() {
        assertThat(corehours("slot", "c=0", "--", "-s").ok().out()).isEqualTo("numactl -C 0 -- -s\n");
        assertThat(corehours("slot", "nv=0", "--", "A=b", "C=d").ok().out())
                .isEqualTo("CUDA_VISIBLE_DEVICES=0 'A=b' C=d\n");
        assertThat(corehours("slot", "e=1", "--", "time", "x").ok().out()).isEqualTo("'time' x\n");
    }

    @Test
    void describesEachPart() {
        assertThat(corehours("slot", "--describe", "events=100:n=1:m=0-1:c=4:nv=", "e=-1:amd=0,1")
                        .ok()
                        .out()
                        .lines())
                .containsExactly(
                        "100 events; on NUMA node 1; memory from NUMA nodes 0,1; CPU 4; no NVIDIA GPU; any AMD GPU",
                        "all events; on any NUMA node; memory from any NUMA node; any CPU; any NVIDIA GPU; AMD GPUs 0,1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CUDA | 2,3        | nv=0       | GPU 0 is outside the inherited CUDA_VISIBLE_DEVICES=2,3,
            CUDA | 1,12       | nv=0-2     | GPUs 0,2 are outside
            CUDA | ''         | nv=0       | which allows none
            CUDA | 0,-1,1     | nv=1       | GPU 1 is outside
            CUDA | GPU-ab12   | nv=GPU-cd  | GPU GPU-cd is outside
            CUDA | GPU-ab12   | nv=0       | GPU 0 may be outside
            HIP  | 1          | amd=0      | GPU 0 is outside the inherited HIP_VISIBLE_DEVICES=1,
            CUDA | 2, 3       | nv=3,2     |
            CUDA | GPU-ab12   | nv=GPU-AB  |
            CUDA | 2          | nv=        |
            CUDA | 2          | c=0        |
            HIP  | 2          | nv=0       |
            """)
    void aGpuThatWasNotInheritedGetsAWarning(String kind, String inherited, String spec, String warning) {
        Outcome outcome = Cli.cli()
                .with(Map.of(kind + "_VISIBLE_DEVICES", inherited))
                .run("slot", spec, "--", "run")
                .ok();
        assertThat(outcome.out()).isEqualTo(corehours("slot", spec, "--", "run").out());
        if (warning == null) {
            assertThat(outcome.err()).isEmpty();
        } else {
            assertThat(outcome.err()).contains(warning);
        }
    }

    @Test
    void jsonTellsAnAbsentKeyFromAnEmptyOne() {
        String json =
                corehours("slot", "--json", "e=7:c=1-2:amd=", "--", "a\"b").ok().out();
        assertThat(JsonMapper.shared().readTree(json))
                .isEqualTo(JsonMapper.shared().readTree("""
                [{"slot": "e=7:c=1-2:amd=", "events": 7, "numa": null, "mem": null, "cpu": [1, 2],
                  "gpu-nvidia": null, "gpu-amd": [], "environment": {"HIP_VISIBLE_DEVICES": ""},
                  "command": ["numactl", "-C", "1,2", "a\\"b"],
                  "description":
                    "7 events; on any NUMA node; memory from any NUMA node; CPUs 1,2; any NVIDIA GPU; no AMD GPU"}]
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slot                          | needs at least one SPEC
            slot -- c=0                   | needs at least one SPEC
            slot c=0 --run                | --run needs a command
            slot c=0 --json --describe    | give only one of
            """)
    void aBadCommandLineIsExplained(String line, String problem) {
        assertThat(corehours((Object) line.split(" ")).expect(2).err()).contains(problem);
    }
}
