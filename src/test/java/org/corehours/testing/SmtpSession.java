package org.corehours.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLSocket;
import org.corehours.testing.SmtpServer.Turn;

/** One connection to the {@link SmtpServer}. */
final class SmtpSession implements Runnable {
    private final SmtpServer server;
    private final Optional<SmtpServer.Tls> tls;
    private final List<String> recipients = new ArrayList<>();
    private Socket socket;
    private BufferedReader in;
    private String login = "";

    SmtpSession(SmtpServer server, Socket socket, Optional<SmtpServer.Tls> tls) {
        this.server = server;
        this.socket = socket;
        this.tls = tls;
    }

    @Override
    public void run() {
        Socket plain = socket;
        try (plain) {
            use(plain);
            if (tls.filter(SmtpServer.Tls::fromTheStart).isPresent()) {
                encrypt();
            }
            say(server.answer(Turn.GREETING, "", "220 ready"));
            while (true) {
                obey(line());
            }
        } catch (IOException over) {
            // One side has hung up.
        }
    }

    private void obey(String command) throws IOException {
        switch (command.split(" ")[0]) {
            case "EHLO" ->
                say(server.answer(
                        Turn.EHLO,
                        command.substring("EHLO".length()).strip(),
                        "250-hello\r\n" + (tls.isPresent() ? "250-STARTTLS\r\n" : "")
                                + (server.mechanisms().isEmpty() ? "250 HELP" : "250 AUTH " + server.mechanisms())));
            case "STARTTLS" -> {
                String reply = server.answer(Turn.START_TLS, "", "220 go ahead");
                say(reply);
                if (reply.startsWith("220")) {
                    encrypt();
                }
            }
            case "AUTH" -> logIn(command.split(" ")[2]);
            case "MAIL" -> {
                recipients.clear();
                say(server.answer(Turn.SENDER, "", "250 ok"));
            }
            case "RCPT" -> {
                recipients.add(command.substring(command.indexOf('<') + 1, command.lastIndexOf('>')));
                say(server.answer(Turn.RECIPIENT, recipients.get(recipients.size() - 1), "250 ok"));
            }
            case "DATA" -> receive();
            case "QUIT" -> say("221 bye" + SmtpServer.HANG_UP);
            default -> say("250 ok");
        }
    }

    private void logIn(String credentials) throws IOException {
        login = new String(Base64.getDecoder().decode(credentials), UTF_8)
                .replaceFirst(".*?\0(.*)\0", "$1:")
                .replaceFirst("^user=(.*)\1auth=(Bearer .*)\1\1$", "$1:$2");
        String reply = server.answer(Turn.LOGIN, login, "235 welcome");
        say(reply);
        if (reply.startsWith("334")) {
            say(line().equals(credentials) ? "235 welcome" : "535 5.7.8 not accepted");
        }
    }

    private void receive() throws IOException {
        String invitation = server.answer(Turn.DATA, recipients.get(0), "354 go ahead");
        say(invitation);
        if (!invitation.startsWith("354")) {
            return;
        }
        var text = new StringBuilder();
        for (String line = line(); !line.equals("."); line = line()) {
            text.append(line, line.startsWith(".") ? 1 : 0, line.length()).append("\r\n");
        }
        String reply = server.answer(Turn.DOT, recipients.get(0), "250 queued");
        if (!reply.matches("(?s)[45].*")) {
            recipients.forEach(to -> server.keep(new Mail(to, text.toString(), socket instanceof SSLSocket, login)));
        }
        say(reply);
    }

    private void say(String reply) throws IOException {
        if (reply.equals(SmtpServer.SILENCE)) {
            in.transferTo(Writer.nullWriter());
            throw new EOFException();
        }
        byte[] bytes = (reply.replace(SmtpServer.HANG_UP, "") + "\r\n").getBytes(ISO_8859_1);
        if (!reply.endsWith(SmtpServer.HANG_UP)) {
            socket.getOutputStream().write(bytes);
            return;
        }
        if (!reply.equals(SmtpServer.HANG_UP)) {
            // Nagle's algorithm holds the second write back until the close, so the client cannot get in between.
            socket.getOutputStream().write(bytes, 0, 1);
            socket.getOutputStream().write(bytes, 1, bytes.length - 1);
        }
        socket.close();
    }

    private String line() throws IOException {
        return Optional.ofNullable(in.readLine()).orElseThrow(EOFException::new);
    }

    private void encrypt() throws IOException {
        use(tls.orElseThrow().context().getSocketFactory().createSocket(socket, null, true));
    }

    private void use(Socket next) throws IOException {
        socket = next;
        in = new BufferedReader(new InputStreamReader(next.getInputStream(), ISO_8859_1));
    }
}
