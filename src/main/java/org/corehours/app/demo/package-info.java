/** Invents the centre of {@code corehours demo}, whose jobs are made from a seed. */
@NullMarked
package org.corehours.app.demo;

import org.jspecify.annotations.NullMarked;
