package org.corehours.app.forget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeUtility;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.apache.commons.text.StringEscapeUtils;
import org.corehours.platform.Disk;

/** Looks for words in every byte of some folders. It shares no code with the command that it checks. */
record Search(Path base) {
    private static final String GZIP = "\u001f\u008b\b";
    private static final Pattern BASE64 = Pattern.compile("(?:[A-Za-z0-9+/]{4}(?:\r?\n)?){4,}+");

    /** The files in which the pattern matches, in any letter case, relative to the base path. */
    List<String> filesWith(String regex) {
        Pattern wanted = Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return Stream.of("archive", "state", "public")
                .map(base::resolve)
                .filter(Files::exists)
                .flatMap(Search::files)
                .filter(file ->
                        readings(file).anyMatch(text -> wanted.matcher(text).find()))
                .map(file -> base.relativize(file).toString())
                .sorted()
                .toList();
    }

    private static Stream<Path> files(Path path) {
        return Files.isDirectory(path) ? Disk.list(path).stream().flatMap(Search::files) : Stream.of(path);
    }

    private Stream<String> readings(Path file) {
        Stream<byte[]> rows = file.toString().endsWith(".mv.db") ? cellsOf(file).stream() : Stream.empty();
        return Stream.concat(
                Stream.of(base.relativize(file).toString()),
                Stream.concat(Disk.contents(file).stream(), rows)
                        .flatMap(Search::unpacked)
                        .flatMap(Search::decoded)
                        .map(bytes -> new String(bytes, UTF_8))
                        .flatMap(text -> Stream.of(
                                text, StringEscapeUtils.unescapeHtml4(text).replaceAll("[\\s\\p{Z}]+", " "))));
    }

    /** The bytes themselves, the entries of a zip file, and each gzip stream that begins anywhere in them. */
    private static Stream<byte[]> unpacked(byte[] bytes) {
        List<byte[]> all = new ArrayList<>(List.of(bytes));
        String raw = new String(bytes, ISO_8859_1);
        for (int at = raw.indexOf(GZIP); at >= 0; at = raw.indexOf(GZIP, at + 1)) {
            InputStream rest = new ByteArrayInputStream(bytes, at, bytes.length - at);
            all.add(asFarAsPossible(() -> new GZIPInputStream(rest)));
        }
        try (var zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            while (zip.getNextEntry() != null) {
                all.add(zip.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all.stream();
    }

    private static Stream<byte[]> decoded(byte[] bytes) {
        return Stream.concat(
                Stream.of(
                        bytes,
                        asFarAsPossible(() -> MimeUtility.decode(new ByteArrayInputStream(bytes), "quoted-printable"))),
                BASE64.matcher(new String(bytes, ISO_8859_1))
                        .results()
                        .map(found -> Base64.getMimeDecoder().decode(found.group())));
    }

    private interface Opening {
        InputStream open() throws IOException, MessagingException;
    }

    private static byte[] asFarAsPossible(Opening opening) {
        var out = new ByteArrayOutputStream();
        try (InputStream in = opening.open()) {
            in.transferTo(out);
            return out.toByteArray();
        } catch (IOException | MessagingException cutShort) {
            return out.toByteArray();
        }
    }

    /** H2 compresses its pages, so each cell of each table is read too. */
    private static List<byte[]> cellsOf(Path file) {
        Path copy = Disk.temporaryFolder();
        Disk.copy(file, copy.resolve("copy.mv.db"));
        List<byte[]> cells = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:h2:file:" + copy.resolve("copy"), "sa", "");
                ResultSet tables = connection.getMetaData().getTables(null, "PUBLIC", null, null)) {
            while (tables.next()) {
                try (var query = connection.createStatement();
                        ResultSet rows =
                                query.executeQuery("SELECT * FROM \"" + tables.getString("TABLE_NAME") + "\"")) {
                    while (rows.next()) {
                        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                            cells.add(
                                    rows.getObject(column) instanceof byte[] bytes
                                            ? bytes
                                            : String.valueOf(rows.getString(column))
                                                    .getBytes(UTF_8));
                        }
                    }
                }
            }
            return cells;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        } finally {
            Disk.delete(copy);
        }
    }
}
