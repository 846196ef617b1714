create function find_imported(p_keys jsonb, p_aliases jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(i), '[]')
    from (
        select * from imported where key = any (texts(p_keys)::uuid[])
        union select * from imported where alias = any (texts(p_aliases)::uuid[])
    ) i
$$;

-- Refused when another import has written any of these records since `p_seen` was read.
create function put_imported(p_receipts jsonb, p_keys jsonb, p_aliases jsonb, p_seen jsonb)
returns void language plpgsql as $$
begin
    perform pg_advisory_xact_lock(hashtext('third_brain import'));
    if exists (
        select from jsonb_populate_recordset(null::imported, find_imported(p_keys, p_aliases)) i
        where i.marks is distinct from p_seen -> i.key::text
    ) then
        raise exception 'Another import is writing the same records. Try again.' using errcode = 'TB001';
    end if;
    insert into imported select * from jsonb_populate_recordset(null::imported, p_receipts)
    on conflict (key) do update
    set alias = excluded.alias, likeness = excluded.likeness, seq_id = excluded.seq_id, marks = excluded.marks,
        edited_at = excluded.edited_at;
end $$;

create function find_twins(p_likenesses jsonb, p_most_of_each integer) returns jsonb language plpgsql stable as $$
begin
    return (
        select coalesce(jsonb_agg(jsonb_build_object('receipt', i, 'source', l.source, 'source_id', l.source_id)), '[]')
        from unnest(texts(p_likenesses)::uuid[]) wanted,
             lateral (select * from imported where likeness = wanted limit p_most_of_each) i
        join labels l using (seq_id)
        where l.source is not null
    );
end $$;

-- Gives receipts their new keys, and their thoughts their new source. That is no change in a thought's history.
create function move_imported(p_moves jsonb) returns void language plpgsql as $$
declare
    move record;
    moved bigint;
begin
    for move in select * from jsonb_to_recordset(p_moves) as (old_key uuid, key uuid, place jsonb) loop
        update imported set key = move.key where key = move.old_key returning seq_id into moved;
        if not found then
            raise exception 'Another import is moving the same records. Try again.' using errcode = 'TB001';
        end if;
        update thoughts set metadata = metadata || move.place where seq_id = moved;
    end loop;
end $$;
