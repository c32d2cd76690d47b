/**
 * The command line, with one class for each command, and {@code check} and {@code init}. {@link SiteSettings} and
 * {@link SiteConfiguration} put the modules together.
 */
@NullMarked
package org.corehours.app;

import org.jspecify.annotations.NullMarked;
