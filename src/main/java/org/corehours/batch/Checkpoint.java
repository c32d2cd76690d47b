package org.corehours.batch;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.corehours.disk.Disk;
import org.corehours.host.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A step's result that outlives a crash, so that Batch can skip the step on a restart. Every checkpoint is written by Java
 * serialisation into a file, because H2 would keep every version of a large one. Only the release that wrote a checkpoint reads it.
 */
public final class Checkpoint<T extends Serializable> implements Supplier<T> {
    /** A checkpoint holds only this program's values, and Java's own collections, numbers and dates. */
    private static final ObjectInputFilter ALLOWED_CLASSES =
            ObjectInputFilter.Config.createFilter("org.corehours.**;java.lang.*;java.util.*;java.time.*;!*");

    private final Optional<Path> file;
    private final String name;
    private final Class<T> type;
    private @Nullable T value;

    /** Without a file, the value is kept only in memory. */
    Checkpoint(Optional<Path> file, String name, Class<T> type) {
        this.file = file;
        this.name = name;
        this.type = type;
    }

    /** Saves the value before Batch commits the current chunk, so a checkpoint is never behind Batch's own record. */
    public void save(T current) {
        value = current;
        file.ifPresent(durable -> Disk.writeDurably(durable, out -> pack(current, out)));
    }

    /** The value that this process saved, or else the one that an interrupted process left. */
    public Optional<T> find() {
        if (value == null) {
            value = file.filter(Files::exists).map(this::unpack).orElse(null);
        }
        return Optional.ofNullable(value);
    }

    @Override
    public T get() {
        return find().orElseThrow(() -> new IllegalStateException("no earlier step has saved the " + name));
    }

    private static void pack(Serializable value, OutputStream target) throws IOException {
        Deflater fast = new Deflater(Deflater.BEST_SPEED);
        try {
            DeflaterOutputStream packed = new DeflaterOutputStream(target, fast);
            ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(packed));
            out.writeObject(value);
            out.flush();
            packed.finish();
        } finally {
            fast.end();
        }
    }

    private T unpack(Path saved) {
        try (InputStream packed = Files.newInputStream(saved);
                ObjectInputStream in =
                        new ObjectInputStream(new BufferedInputStream(new InflaterInputStream(packed)))) {
            in.setObjectInputFilter(ALLOWED_CLASSES);
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            // With this exit code the workspace is discarded, so the same command then starts afresh.
            throw Failure.badInput("cannot read the saved " + name + "; run the same command again to start afresh", e);
        }
    }
}
