package org.corehours.records;

import java.util.List;
import org.corehours.records.text.ExportFormat;

/** The files to read, and how. */
public record Export(List<ExportFile> files, ExportFormat format) {
    /** The checksum changes when the files' contents change, and only then. */
    public String checksum() {
        return files.stream().map(ExportFile::checksum).toList().toString();
    }
}
