-- A thought names what is still to be read for it, such as a scan, in metadata -> 'unread'.
create index third_brain_unread on thoughts (seq_id) where jsonb_typeof(metadata -> 'unread') = 'object';
