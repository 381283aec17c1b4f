"""Every change to a study is one atomic function here. Pages, API, admin panel and jobs all call these."""
