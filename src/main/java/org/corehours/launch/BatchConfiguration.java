package org.corehours.launch;

import javax.sql.DataSource;
import org.corehours.platform.Console;
import org.corehours.platform.Database;
import org.corehours.platform.Host;
import org.corehours.platform.Warnings;
import org.corehours.settings.Settings;
import org.springframework.batch.core.configuration.support.JdbcDefaultBatchConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.transaction.PlatformTransactionManager;

/** The beans that every job has: Batch's repository on the command's database, and the parts of the {@link Invocation}. */
@Configuration(proxyBeanMethods = false)
@Import(StepFactory.class)
class BatchConfiguration extends JdbcDefaultBatchConfiguration {
    private final Invocation invocation;
    private final Database database;

    BatchConfiguration(Invocation invocation, Database database) {
        this.invocation = invocation;
        this.database = database;
    }

    @Override
    protected DataSource getDataSource() {
        return database.dataSource();
    }

    @Override
    protected PlatformTransactionManager getTransactionManager() {
        return database.transactions();
    }

    @Bean
    Request request() {
        return invocation.request();
    }

    @Bean
    Settings settings() {
        return invocation.settings();
    }

    @Bean
    Host host() {
        return invocation.host();
    }

    @Bean
    Console console() {
        return invocation.console();
    }

    @Bean
    Warnings warnings() {
        return invocation.warnings();
    }

    @Bean
    Guard guard() {
        return invocation.guard();
    }

    @Bean
    AsOf asOf() {
        return invocation.asOf();
    }
}
