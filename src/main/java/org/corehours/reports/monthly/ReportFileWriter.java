package org.corehours.reports.monthly;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.corehours.launch.Request;
import org.corehours.mail.Letter;
import org.corehours.mail.Mime;
import org.corehours.platform.Disk;
import org.springframework.batch.infrastructure.item.Chunk;

/** Writes the reports, the digest and the summary into {@code --out}. */
record ReportFileWriter(Path folder, Request.Delivery delivery, Mime mime, ReportData data) implements Preview {
    @Override
    public void write(Chunk<? extends RenderedReport> reports) {
        List<? extends RenderedReport> wanted = reports.getItems().stream()
                .filter(report -> delivery.includes(report.recipient().netid()))
                .toList();
        // Encoding the messages is most of the work, so it is done on all cores.
        Iterator<byte[]> messages =
                wanted.parallelStream().map(this::message).toList().iterator();
        for (RenderedReport report : wanted) {
            Recipient recipient = report.recipient();
            Path name = folder.resolve("reports")
                    .resolve(Disk.safeName(recipient.id()) + (clashes(recipient) ? "~account" : ""));
            write(name, report.letter());
            Disk.write(Path.of(name + ".eml"), file -> file.write(messages.next()));
        }
    }

    private byte[] message(RenderedReport report) {
        return mime.asFile(
                report.letter(),
                report.recipient().address(),
                report.recipient().netid());
    }

    /** A Slurm account may be named after the person whose group uses another one. */
    private boolean clashes(Recipient recipient) {
        return recipient.isAccount()
                && data.recipients().stream()
                        .anyMatch(other -> !other.isAccount() && other.id().equals(recipient.id()));
    }

    @Override
    public void conclude(Letter digest, Summary summary) {
        write(folder.resolve("digest"), digest);
        Disk.write(folder.resolve("summary.json"), summary.json());
    }

    private static void write(Path name, Letter letter) {
        Disk.write(Path.of(name + ".txt"), letter.text());
        Disk.write(Path.of(name + ".html"), letter.html());
    }
}
