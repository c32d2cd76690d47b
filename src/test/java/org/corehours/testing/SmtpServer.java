package org.corehours.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;

/** A mail server on a loopback port that accepts everything, except where a test scripts another answer. */
public final class SmtpServer implements AutoCloseable {
    /** Closes the connection without a word. At the end of a reply, closes it after that reply. */
    public static final String HANG_UP = "<hang up>";

    /** Says nothing more, and keeps the connection open. */
    public static final String SILENCE = "<silence>";

    /** Where the server answers. At {@code DOT}, it keeps the message unless it answers with 4xx or 5xx. */
    public enum Turn {
        GREETING,
        EHLO,
        START_TLS,
        LOGIN,
        SENDER,
        RECIPIENT,
        DATA,
        DOT
    }

    record Tls(SSLContext context, boolean fromTheStart) {}

    private final ServerSocket listener;
    private final Map<Turn, UnaryOperator<String>> script = new ConcurrentHashMap<>();
    private final List<Mail> kept = new CopyOnWriteArrayList<>();
    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private volatile Optional<Tls> tls = Optional.empty();
    private volatile String mechanisms = "PLAIN XOAUTH2";

    public SmtpServer() {
        try {
            listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(this::listen);
    }

    /** The rule is given the recipient, at {@code EHLO} the client's name, or at {@code LOGIN} "name:password" or "name:Bearer token", and returns null for the usual answer. */
    public SmtpServer on(Turn turn, UnaryOperator<String> rule) {
        script.put(turn, rule);
        return this;
    }

    public SmtpServer always(Turn turn, String reply) {
        return on(turn, recipient -> reply);
    }

    public SmtpServer always(Turn turn, String netid, String reply) {
        return on(turn, recipient -> recipient.startsWith(netid + "@") ? reply : null);
    }

    public SmtpServer once(Turn turn, String netid, String reply) {
        var seen = new AtomicInteger();
        return on(turn, recipient -> recipient.startsWith(netid + "@") && seen.getAndIncrement() == 0 ? reply : null);
    }

    /** Forgets the script. */
    public void recover() {
        script.clear();
    }

    public void offerStartTls(SSLContext context) {
        tls = Optional.of(new Tls(context, false));
    }

    public void speakSmtps(SSLContext context) {
        tls = Optional.of(new Tls(context, true));
    }

    /** Drops AUTH from the reply to EHLO. */
    public void offerNoLogin() {
        mechanisms = "";
    }

    public void offerOnlyPasswords() {
        mechanisms = "PLAIN";
    }

    String mechanisms() {
        return mechanisms;
    }

    public int port() {
        return listener.getLocalPort();
    }

    public int connections() {
        return connections.size();
    }

    public List<Mail> mail() {
        return List.copyOf(kept);
    }

    public List<Mail> mailTo(String netid) {
        return kept.stream().filter(mail -> mail.netid().equals(netid)).toList();
    }

    /** The local part of each kept message's recipient, in order of arrival. */
    public List<String> recipients() {
        return kept.stream().map(Mail::netid).toList();
    }

    public void forgetMail() {
        kept.clear();
    }

    String answer(Turn turn, String about, String usual) {
        return Optional.ofNullable(script.get(turn))
                .map(rule -> rule.apply(about))
                .orElse(usual);
    }

    void keep(Mail mail) {
        kept.add(mail);
    }

    private void listen() {
        try {
            while (true) {
                Socket socket = listener.accept();
                connections.add(socket);
                inBackground(new SmtpSession(this, socket, tls));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "smtp-server");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : connections) {
            socket.close();
        }
    }
}
