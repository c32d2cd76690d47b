/** {@code corehours forget}. {@link org.corehours.app.forget.Forgetting} has the order of the work. */
@NullMarked
package org.corehours.app.forget;

import org.jspecify.annotations.NullMarked;
