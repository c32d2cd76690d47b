package org.corehours.batch;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.corehours.host.Failure;
import org.corehours.state.Database;
import org.jspecify.annotations.Nullable;

/**
 * A step's result that outlives a crash, so that Batch can skip the step on a restart. Every checkpoint is written by Java
 * serialisation into the database. Only the release that wrote a checkpoint reads it.
 */
public final class Checkpoint<T extends Serializable> implements Supplier<T> {
    /** A checkpoint holds only this program's values, and Java's own collections, numbers and dates. */
    private static final ObjectInputFilter ALLOWED_CLASSES =
            ObjectInputFilter.Config.createFilter("org.corehours.**;java.lang.*;java.util.*;java.time.*;!*");

    private final Optional<Database> database;
    private final String job;
    private final String name;
    private final Class<T> type;
    private @Nullable T value;

    /** Without a database, the value is kept only in memory. */
    Checkpoint(Optional<Database> database, String job, String name, Class<T> type) {
        this.database = database;
        this.job = job;
        this.name = name;
        this.type = type;
    }

    /** Saves the value in the transaction of the current chunk. */
    public void save(T current) {
        value = current;
        database.ifPresent(durable -> durable.sql()
                .sql("MERGE INTO checkpoint VALUES (?, ?, ?)")
                .params(job, name, pack(current))
                .update());
    }

    /** The value that this process saved, or else the one that an interrupted process left. */
    public Optional<T> find() {
        if (value == null) {
            value = database.flatMap(durable -> durable.sql()
                            .sql("SELECT content FROM checkpoint WHERE job = ? AND name = ?")
                            .params(job, name)
                            .query((row, number) -> unpack(row.getBinaryStream(1)))
                            .optional())
                    .orElse(null);
        }
        return Optional.ofNullable(value);
    }

    @Override
    public T get() {
        return find().orElseThrow(() -> new IllegalStateException("no earlier step has saved the " + name));
    }

    private static byte[] pack(Serializable value) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater fast = new Deflater(Deflater.BEST_SPEED);
        try (ObjectOutputStream out =
                new ObjectOutputStream(new BufferedOutputStream(new DeflaterOutputStream(packed, fast)))) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            fast.end();
        }
        return packed.toByteArray();
    }

    private T unpack(InputStream packed) {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(new InflaterInputStream(packed)))) {
            in.setObjectInputFilter(ALLOWED_CLASSES);
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            // With this exit code the workspace is discarded, so the same command then starts afresh.
            throw Failure.badInput("cannot read the saved " + name + "; run the same command again to start afresh", e);
        }
    }
}
