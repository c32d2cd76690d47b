package org.corehours.mail;

import org.corehours.launch.Request;
import org.corehours.platform.Database;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans of a job that mails its period once. */
@Configuration(proxyBeanMethods = false)
@Import({Templates.class, NewMailing.class})
public class MailingConfiguration {

    /** The job is launched only if a revision is due. */
    @Bean
    Revision revision(Request request, Database database) {
        return Revision.dueFor(request, database).orElseThrow();
    }
}
