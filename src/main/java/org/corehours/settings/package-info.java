/**
 * Reads site.yml, and reports each mistake with its line. It has the sections that every command needs. Each feature
 * reads its own through a {@link Settings.Reader}.
 */
@NullMarked
package org.corehours.settings;

import org.jspecify.annotations.NullMarked;
