package org.corehours.records.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.corehours.records.store.Records.WHOLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.corehours.platform.Disk;
import org.corehours.records.store.RunTimes.Doubt;
import org.corehours.records.store.RunTimes.Progress;
import org.corehours.usage.NetId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunStoreTest {
    private static final LocalDate DAY = LocalDate.of(2024, 11, 10);

    @TempDir
    Path folder;

    private RunStore open() {
        return RunStore.open(folder, true, DAY, Forgotten.NOBODY);
    }

    private static void commit(StoreUpdate update) {
        update.commit(ZoneOffset.UTC, false, Coverage.NONE);
    }

    private void store(LocalDate day, RunRecord... runs) {
        StoreUpdate update = open().update();
        update.write(day, List.of(runs), false);
        commit(update);
    }

    private static RunRecord runOn(LocalDate day, int seconds) {
        long start = RunTimes.startOf(day) + 7;
        return Records.of(Records.times(start, start, start + seconds, Progress.ENDED));
    }

    @Test
    void everyFieldComesBackAndTheJobsNameIsNotStored() {
        RunNames odd = new RunNames("alder", "7+0", "", NetId.of("-zoë"), "=a,\"b\"", "", "", "CANCELLED by 7", "");
        RunRecord sparse = Records.of(
                        odd, Records.times(-1, Records.END, Records.END, Progress.UNKNOWN, Doubt.END, Doubt.SUSPENSION))
                .with(StepSummary.NONE_IN_SLURM);
        RunNames named =
                new RunNames("alder", "12_3", "15", NetId.of("ada"), "chem", "gpu", "normal", "COMPLETED", "secret");

        store(
                DAY,
                sparse,
                new RunRecord(named, WHOLE.times(), WHOLE.held(), WHOLE.placement(), WHOLE.jobstats(), WHOLE.steps()));

        assertThat(open().read(DAY)).containsExactly(WHOLE, sparse);
    }

    static Stream<UnaryOperator<byte[]>> damage() {
        return Stream.of(
                bytes -> new byte[0],
                bytes -> Arrays.copyOf(bytes, bytes.length - 9),
                bytes -> DayFile.write(List.of()),
                bytes -> DayFile.write(List.of(runOn(DAY, 59))));
    }

    @ParameterizedTest
    @MethodSource("damage")
    void aFileThatHasChangedIsLostEvenIfItCanBeRead(UnaryOperator<byte[]> damage) throws IOException {
        store(DAY, runOn(DAY, 60));
        Path file = folder.resolve("2024-11-10.csv.gz");
        Files.write(file, damage.apply(Files.readAllBytes(file)));

        assertThat(open().lost()).containsExactly(DAY);
        assertThat(open().read(DAY)).isEmpty();
    }

    @Test
    void anOldFileIsCheckedAsLongAsOneOfItsRunsReachesTheDaysThatAreRead() {
        LocalDate old = DAY.minusYears(1);
        store(old, runOn(old, 400 * 86_400));
        Disk.delete(folder.resolve(old + ".csv.gz"));

        assertThat(open().lost()).containsExactly(old);
    }

    /** The files get their names in the order of the days, and a folder in the place of one stops the commit there. */
    @Test
    void aCommitThatStopsHalfwayLeavesEachDayOldOrNew() {
        List<LocalDate> days = DAY.datesUntil(DAY.plusDays(5)).toList();
        store(days.get(0), runOn(days.get(0), 60));
        store(days.get(3), runOn(days.get(3), 60));
        StoreUpdate update = open().update();
        days.forEach(day -> update.write(day, List.of(runOn(day, 120)), false));
        Path obstacle = folder.resolve(days.get(2) + ".csv.gz");
        Disk.write(obstacle.resolve("file"), "");

        assertThatThrownBy(() -> commit(update)).hasMessageContaining("cannot move");
        Disk.delete(obstacle);

        RunStore store = open();
        assertThat(store.lost()).isEmpty();
        assertThat(store.damageToIndex()).isEmpty();
        assertThat(days.stream()
                        .map(day -> store.read(day).stream()
                                .mapToLong(run -> run.times().elapsed())
                                .sum()))
                .containsExactly(120L, 120L, 0L, 60L, 0L);
        commit(store.update());
        assertThat(Disk.list(folder)).as("three days and the index").hasSize(4);
        assertThat(open().lost()).isEmpty();
    }
}
