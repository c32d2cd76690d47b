package org.corehours.records.jobstats;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;

/** Inflates small gzip payloads with one reused Inflater. GZIPInputStream would allocate a new one for each job. */
final class Gunzip {
    private static final int MOST_BYTES = 16 << 20;
    private static final int HEADER = 10;
    private static final int TRAILER = 8;
    private static final int HAS_HEADER_CRC = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;

    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();

    byte[] inflate(byte[] gzip) throws DataFormatException {
        ByteBuffer fields = ByteBuffer.wrap(gzip).order(ByteOrder.LITTLE_ENDIAN);
        if (gzip.length < HEADER + TRAILER || fields.getShort(0) != (short) GZIPInputStream.GZIP_MAGIC) {
            throw new DataFormatException("not gzip");
        }
        int start = endOfHeader(fields);
        // The stated size limits the work. A payload that inflates to more is cut off there, and fails the checksum.
        int size = fields.getInt(gzip.length - 4);
        if (size < 0 || size > MOST_BYTES || start > gzip.length - TRAILER) {
            throw new DataFormatException("too large or cut off");
        }
        byte[] plain = new byte[size];
        inflater.reset();
        inflater.setInput(gzip, start, gzip.length - start);
        int inflated = inflater.inflate(plain);
        crc.reset();
        crc.update(plain);
        if (inflated != size || (int) crc.getValue() != fields.getInt(gzip.length - TRAILER)) {
            throw new DataFormatException("damaged");
        }
        return plain;
    }

    private static int endOfHeader(ByteBuffer gzip) {
        int flags = gzip.get(3);
        int at = HEADER + ((flags & HAS_EXTRA) == 0 ? 0 : 2 + Short.toUnsignedInt(gzip.getShort(HEADER)));
        for (int texts = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0 && at < gzip.limit(); at++) {
            texts -= gzip.get(at) == 0 ? 1 : 0;
        }
        return at + (flags & HAS_HEADER_CRC);
    }
}
