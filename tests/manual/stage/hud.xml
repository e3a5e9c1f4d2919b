<part/>
