package org.corehours.launch;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.springframework.context.annotation.Scope;

/**
 * Batch's job scope without its proxy, which a record cannot have. The bean is made when a step first needs it, so its
 * constructor can take what earlier steps have made.
 */
@Scope("job")
@Retention(RetentionPolicy.RUNTIME)
public @interface JobScoped {}
