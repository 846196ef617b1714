-- By the clock of the tick. What was mentioned in the future was mentioned by a wrong clock, and does not count.
alter table mentions add column made_at timestamptz not null default '-infinity';
update mentions set made_at = 'infinity' where moment > now();

create index on changes (made_at) where actor = 'repeat';
