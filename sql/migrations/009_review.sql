-- Refused or failed messages that the owner has seen and let go.
create table dismissed_messages (
    message_id bigint primary key references inbox (id) on delete cascade
);

create index inbox_unsaved on inbox (id) where state = 'set_aside' or reply ->> 'kind' = 'rejected';
