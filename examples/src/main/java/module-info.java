/** Needed only on the module path. */
module example {
    requires org.rankfit;
}
