package org.corehours.quotas;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.corehours.platform.Failure;
import org.corehours.platform.Sheet;
import org.corehours.usage.NetId;

/** Reads storage.csv, for sites without Prometheus. */
record QuotaFile(Path file) implements QuotaSource {
    private static final List<String> COLUMNS =
            List.of("filesystem", "fileset", "uid", "netid", "bytes", "bytes-limit", "files", "files-limit");

    @Override
    public List<Quota> read() {
        if (!Files.isReadable(file)) {
            throw Failure.failed("cannot read " + file + ": there is no such file, or no permission");
        }
        Map<Quota.Subject, Sheet.Row> rows = new LinkedHashMap<>();
        for (Sheet.Row row : Sheet.read(file, COLUMNS).rows()) {
            Quota quota = quota(row);
            Sheet.Row earlier = rows.putIfAbsent(quota.subject(), row);
            if (earlier != null && !quota(earlier).equals(quota)) {
                throw row.contradicts(earlier, "the same quota");
            }
        }
        return rows.values().stream().map(QuotaFile::quota).toList();
    }

    private static Quota quota(Sheet.Row row) {
        row.required("bytes");
        Quota.Subject subject = new Quota.Subject(
                row.required("filesystem"),
                row.optional("fileset").orElse(""),
                row.optionalNumber("uid").map(BigInteger::toString),
                row.optional("netid").map(NetId::of));
        return new Quota(
                subject,
                row.number("bytes").orElseThrow().doubleValue(),
                amount(row, "bytes-limit").orElse(row.get("bytes-limit").isPresent() ? Quota.UNKNOWN_LIMIT : 0),
                amount(row, "files"),
                amount(row, "files-limit").orElse(0));
    }

    private static OptionalDouble amount(Sheet.Row row, String heading) {
        return row.optionalNumber(heading).stream()
                .mapToDouble(BigInteger::doubleValue)
                .findFirst();
    }
}
