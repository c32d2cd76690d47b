/** What a command was asked to do, and where the site keeps its files. */
@NullMarked
package org.corehours.request;

import org.jspecify.annotations.NullMarked;
