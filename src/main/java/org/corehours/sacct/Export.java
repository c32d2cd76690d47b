package org.corehours.sacct;

import java.util.List;

/** The files to read, and how. */
public record Export(List<ExportFile> files, ExportFormat format) {}
