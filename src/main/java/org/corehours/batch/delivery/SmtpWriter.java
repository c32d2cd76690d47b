package org.corehours.batch.delivery;

import java.util.List;
import org.corehours.mail.Dispatch;
import org.corehours.mail.Message;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Hands messages to the mail server. Each is journalled on its own, so a failed chunk undoes nothing. */
record SmtpWriter(Dispatch dispatch, Runnable afterEach) implements ItemWriter<Message> {
    @Override
    public void write(Chunk<? extends Message> messages) {
        dispatch.send(List.copyOf(messages.getItems()), afterEach);
    }
}
