-- What the owner has just sent goes before an import's thousand photos.
create function unread_numbers() returns bigint[] language sql stable as $$
    select array(
        select seq_id from thoughts t join labels l using (seq_id)
        where jsonb_typeof(t.metadata -> 'unread') = 'object' and l.status <> 'Cancelled'
        order by l.origin = 'imported', seq_id
    )
$$;
