package org.corehours.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {

    /** H2 would begin to reuse space 45 seconds into a run, which no test through the command line should wait for. */
    @Test
    void aKillLateInARunLosesNoCommit(@TempDir Path state) {
        Logger.getLogger("").setLevel(Level.OFF);
        try (Database database = Database.open(state)) {
            database.sql().sql("SET RETENTION_TIME 0").update();
            database.sql()
                    .sql("CREATE TABLE t (id INT PRIMARY KEY, done INT, filler VARCHAR)"
                            + " AS SELECT x, 0, SPACE(200) FROM SYSTEM_RANGE(1, 200)")
                    .update();

            for (int done = 1; done <= 60; done++) {
                database.sql()
                        .sql("UPDATE t SET done = 1 WHERE id = ?")
                        .param(done)
                        .update();
                database.sync();

                int afterKill = Database.inspect(
                        Database.snapshot(state),
                        copy -> copy.sql()
                                .sql("SELECT SUM(done) FROM t")
                                .query(Integer.class)
                                .single());
                assertThat(afterKill).isEqualTo(done);
            }
        }
    }

    @Test
    void batchTablesFromAnotherVersionOfTheLibraryAreMadeAnew(@TempDir Path state) {
        try (Database database = Database.open(state)) {
            database.sql()
                    .sql("ALTER TABLE batch_job_instance DROP COLUMN version")
                    .update();
            database.sql().sql("COMMENT ON SCHEMA public IS 'another'").update();
            database.sql()
                    .sql("CREATE TABLE not_of_batch (job VARCHAR) AS SELECT 'a'")
                    .update();
        }
        try (Database database = Database.open(state)) {
            assertThat(database.sql()
                            .sql("SELECT COUNT(version) FROM batch_job_instance")
                            .query(Integer.class)
                            .single())
                    .isZero();
            assertThat(database.sql()
                            .sql("SELECT job FROM not_of_batch")
                            .query(String.class)
                            .single())
                    .isEqualTo("a");
        }
    }
}
