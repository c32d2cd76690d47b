package org.corehours.records.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Cells as compact bytes, for working files that only this release reads. */
public final class Bytes {

    private static final int MORE = 0x80;
    private static final int MOST_BYTES_OF_NUMBER = 10;
    private static final byte[] NOTHING = {};
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /** Collects cells in memory. */
    public static final class Sink implements CellStream.Sink {

        private byte[] bytes = new byte[512];
        private int size;

        @Override
        public void text(String value) {
            byte[] text = value.isEmpty() ? NOTHING : value.getBytes(UTF_8);
            whole(text.length);
            makeRoom(text.length);
            System.arraycopy(text, 0, bytes, size, text.length);
            size += text.length;
        }

        /** Seven bits go into each byte, so that small numbers take little room. */
        @Override
        public void whole(long value) {
            makeRoom(MOST_BYTES_OF_NUMBER);
            long rest = value < 0 ? 0 : value + 1;
            for (; rest >>> 7 != 0; rest >>>= 7) {
                bytes[size++] = (byte) (rest | MORE);
            }
            bytes[size++] = (byte) rest;
        }

        @Override
        public void decimal(double value) {
            makeRoom(Double.BYTES);
            DOUBLES.set(bytes, size, value);
            size += Double.BYTES;
        }

        @Override
        public boolean group(int cells, boolean present) {
            flag(present);
            return present;
        }

        private void makeRoom(int more) {
            if (size + more > bytes.length) {
                bytes = Arrays.copyOf(bytes, 2 * bytes.length + more);
            }
        }

        public int size() {
            return size;
        }

        public void writeTo(OutputStream out) throws IOException {
            out.write(bytes, 0, size);
        }
    }

    /** Reads what a {@link Sink} has collected. */
    public static final class Source implements CellStream.Source {

        private static final int NAMES_KEPT = 1 << 12;

        private final byte[] bytes;
        private int next;

        /** Recent names by their hash, with the position of their bytes. Shared strings save memory, and keep their hash. */
        private final String[] names = new String[NAMES_KEPT];

        private final int[] starts = new int[NAMES_KEPT];
        private final int[] ends = new int[NAMES_KEPT];

        public Source(byte[] bytes) {
            this.bytes = bytes;
        }

        public boolean hasMore() {
            return next < bytes.length;
        }

        @Override
        public String text() {
            int length = (int) whole();
            next += length;
            return length == 0 ? "" : new String(bytes, next - length, length, UTF_8);
        }

        @Override
        public String name() {
            int length = (int) whole();
            if (length == 0) {
                return "";
            }
            int start = next;
            int end = start + length;
            next = end;
            int hash = 0;
            for (int at = start; at < end; at++) {
                hash = 31 * hash + bytes[at];
            }
            int slot = hash & (NAMES_KEPT - 1);
            if (!Arrays.equals(bytes, start, end, bytes, starts[slot], ends[slot])) {
                names[slot] = new String(bytes, start, length, UTF_8);
                starts[slot] = start;
                ends[slot] = end;
            }
            return names[slot];
        }

        @Override
        public long whole() {
            long value = 0;
            for (int shift = 0; ; shift += 7) {
                byte part = bytes[next++];
                value |= (long) (part & (MORE - 1)) << shift;
                if (part >= 0) {
                    return value - 1;
                }
            }
        }

        @Override
        public double decimal() {
            next += Double.BYTES;
            return (double) DOUBLES.get(bytes, next - Double.BYTES);
        }

        @Override
        public boolean group(int cells) {
            return flag();
        }
    }
}
