package org.corehours.platform;

import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Maintains Spring Batch's own tables. The first migration made them from the library's script, which changes with the
 * library's version. They hold nothing that must survive an upgrade, so they are created again whenever that script
 * changes.
 */
final class BatchTables {
    private static final String SCRIPT = "org/springframework/batch/core/schema-h2.sql";

    private BatchTables() {}

    /**
     * The script's checksum is stored last. If the process is killed before that, the next command does the work again.
     */
    static void matchLibrary(JdbcClient sql) {
        String mark = UUID.nameUUIDFromBytes(Resources.bytes(SCRIPT)).toString();
        if (!names(sql, "SELECT schema_name FROM information_schema.schemata WHERE remarks = '" + mark + "'")
                .isEmpty()) {
            return;
        }
        sql.sql("COMMENT ON SCHEMA public IS NULL").update();
        names(sql, "SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'BATCH%'")
                .forEach(table -> sql.sql("DROP TABLE " + table + " CASCADE").update());
        names(sql, "SELECT sequence_name FROM information_schema.sequences WHERE sequence_name LIKE 'BATCH%'")
                .forEach(sequence -> sql.sql("DROP SEQUENCE " + sequence).update());
        sql.sql("RUNSCRIPT FROM 'classpath:" + SCRIPT + "'").update();
        sql.sql("COMMENT ON SCHEMA public IS '" + mark + "'").update();
    }

    private static List<String> names(JdbcClient sql, String query) {
        return sql.sql(query).query((row, number) -> row.getString(1)).list();
    }
}
