package meanfield.experiments.report;

import meanfield.experiments.report.page.Page;

/** What a report says about one kind of run. */
interface Story {
    /** Returns the sentence that the report opens with. */
    String finding();

    /** Adds the figures and tables. */
    void tell(Page page);
}
